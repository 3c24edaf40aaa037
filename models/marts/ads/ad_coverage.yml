models:
  - name: ad_coverage
    description: One row per ad, with how much of it the baseline embedding scored.
    data_tests:
      - grain:
          name: ad_coverage_grain
          arguments:
            columns: [ad_id]
      - holds:
          name: ad_coverage_ranges
          arguments:
            conditions:
              - n_scored_trigrams between 0 and n_trigrams
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: n_trigrams
        description: Trigrams in the ad.
      - name: n_scored_trigrams
        description: Those whose words all have vectors.
      - name: exclusion_reason
        description: 'Why the ad has no 95th percentile: not_english, no_words, too_short or too_few_known_words.
          Null if it has one.'
