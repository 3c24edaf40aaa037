models:
  - name: report_featured_stereotypes
    description: One row per stereotype that the descriptive figures show.
    data_tests:
      - grain:
          name: report_featured_stereotypes_grain
          arguments:
            columns: [stereotype]
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: featured_order
        description: Its place in the figures, from 1.
