models:
  - name: int_text_flags
    description: One row per text or title and flagged passage. Its cases are in tests/python/test_flags.py, since its
      patterns and weights come from seeds.
