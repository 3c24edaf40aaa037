models:
  - name: table_a1
    description: 'Table A1: the trigram at an ad''s 95th percentile, one row per stereotype and example. The examples
      are the ad nearest the mean score, and the five nearest to one SD above it.'
    data_tests:
      - grain:
          name: table_a1_grain
          arguments:
            columns: [stereotype, level, ad_id]
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: level
        description: mean or one_sd_above.
      - name: p95
        description: The ad's score.
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: ngram
        description: The ad's trigram whose cosine is nearest to that score.
      - name: start_offset
        description: Where the trigram starts in the ad's text, counted from 0.
      - name: end_offset
        description: Where it ends.
