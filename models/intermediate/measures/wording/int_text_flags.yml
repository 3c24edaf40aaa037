models:
  - name: int_text_flags
    description: One row per text and flagged passage. Patterns run only around trigger tokens, within a sentence.
