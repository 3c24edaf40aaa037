models:
  - name: ad_phrases
    description: 'For a list of ads: one row per scored trigram and stereotype, on the baseline embedding.'
    config:
      persist_docs: { relation: false, columns: false } # a stored macro's comment is written by the post-hook
