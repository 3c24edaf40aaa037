models:
  - name: ad_phrases
    description: 'For a list of ads: one row per scored trigram and stereotype, on the baseline embedding.'
