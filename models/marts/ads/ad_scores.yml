models:
  - name: ad_scores
    description: One row per ad with a scored n-gram, embedding, size and stereotype.
    data_tests:
      - grain:
          name: ad_scores_grain
          arguments:
            columns: [ad_id, embedding, ngram_size, stereotype]
      - holds:
          name: ad_scores_ranges
          arguments:
            conditions:
              - n_ngrams > 0
              - (p95 is null) = (n_ngrams < 20)
              - mean between -1 and max + 1e-6 and max <= 1
              - p50 >= -1 and p50 <= p75 and p75 <= p90 and p90 <= p95 and p95 <= max
              - variance between 0 and 1.1
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
        data_tests:
          - relationships:
              name: ad_scores_ad_id_in_ads
              arguments: {to: ref('ads'), field: ad_id}
      - name: embedding
        description: The name of the word vectors used.
      - name: ngram_size
        description: Words in the n-gram.
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: n_ngrams
        description: The ad's n-grams whose words all have vectors, with repeats.
      - name: mean
        description: The mean of their cosines with the stereotype.
      - name: variance
        description: The sample variance of the cosines. Null below 20 n-grams.
      - name: p50
        description: The median cosine. Null below 20 n-grams.
      - name: p75
        description: The 75th percentile. Null below 20 n-grams.
      - name: p90
        description: The 90th percentile. Null below 20 n-grams.
      - name: p95
        description: The 95th percentile, which is the paper's score. Null below 20 n-grams.
      - name: max
        description: The highest cosine.
      - name: mean_z
        description: mean in sample SDs from its mean over all ads that have it.
      - name: p50_z
        description: p50 in sample SDs from its mean over all ads that have it.
      - name: p75_z
        description: p75 in sample SDs from its mean over all ads that have it.
      - name: p90_z
        description: p90 in sample SDs from its mean over all ads that have it.
      - name: p95_z
        description: p95 in sample SDs from its mean over all ads that have it.
      - name: max_z
        description: max in sample SDs from its mean over all ads that have it.
