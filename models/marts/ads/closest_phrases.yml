models:
  - name: closest_phrases
    description: 'For one stereotype: the closest distinct trigrams in all the ads, on the baseline embedding. None
      can be in an ad whose maximum is below the nth highest maximum, so only the few other ads are scored again.'
    config:
      persist_docs: { relation: false, columns: false } # a stored macro's comment is written by the post-hook
