models:
  - name: report_wrong_senses
    description: One row per embedding in which any stereotype has another sense than the one meant.
    data_tests:
      - grain:
          name: report_wrong_senses_grain
          arguments:
            columns: [embedding]
    columns:
      - name: embedding
        description: The embedding's name.
      - name: stereotypes
        description: The keys of those stereotypes, parted by commas.
