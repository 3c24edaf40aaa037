models:
  - name: top_phrases
    description: 'For a list of ads: each one''s closest phrases to each stereotype, as they stand in its text.
      A trigram gives way to a closer one that overlaps it, and a repeated trigram is quoted once.'
    config:
      persist_docs: { relation: false, columns: false } # a stored macro's comment is written by the post-hook
