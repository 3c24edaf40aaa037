models:
  - name: wording_examples
    description: One row per top phrase of the three highest-scoring ads for each stereotype, from different employers.
    data_tests:
      - grain:
          name: wording_examples_grain
          arguments:
            columns: [stereotype, ad_rank, phrase_rank]
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: p95
        description: The ad's score, as in ad_scores.
      - name: p95_z
        description: The ad's score, as in ad_scores.
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: ad_rank
        description: 1 for the highest-scoring ad.
      - name: phrase_rank
        description: 1 for the ad's closest phrase.
      - name: quote
        description: The phrase as it stands in the ad.
      - name: similarity
        description: Its cosine with the stereotype.
      - name: start_offset
        description: Where it starts in ads.text, in code points from 0.
      - name: end_offset
        description: Where it ends, that place excluded.
