models:
  - name: baseline_scores
    description: 'The rows of ad_scores that the paper uses: trigrams on the baseline embedding, for ads with a
      95th percentile.'
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: p50
        description: As in ad_scores.
      - name: p75
        description: As in ad_scores.
      - name: p95
        description: As in ad_scores.
      - name: max
        description: As in ad_scores.
      - name: p95_z
        description: As in ad_scores.
      - name: embedding
        description: The name of the word vectors used.
