models:
  - name: report_embedding_agreement
    description: One row per other embedding, with how well its scores agree with the baseline's over the
      stereotypes.
    data_tests:
      - grain:
          name: report_embedding_agreement_grain
          arguments:
            columns: [embedding]
    columns:
      - name: embedding
        description: The embedding's name.
      - name: mean_correlation
        description: The mean of the stereotypes' correlations.
      - name: lowest_correlation
        description: The lowest of them.
      - name: lowest_phrase
        description: The phrase of the stereotype that has the lowest.
