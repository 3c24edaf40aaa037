models:
  - name: embedding_agreement
    description: 'One row per further embedding and stereotype: how far its scores of the ads follow the baseline
      embedding''s.'
    data_tests:
      - holds:
          name: embedding_agreement_ranges
          arguments:
            conditions:
              - correlation between -1 and 1
    columns:
      - name: embedding
        description: The name of the word vectors used.
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: correlation
        description: Pearson's, between ads' 95th percentiles of trigrams.
