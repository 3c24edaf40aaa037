models:
  - name: report_specification_curve
    description: One row per stereotype that any specification of the curve would name, with how many would.
    data_tests:
      - grain:
          name: report_specification_curve_grain
          arguments:
            columns: [stereotype_id]
    columns:
      - name: stereotype_id
        description: The stereotype's place in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: n_more
        description: Specifications that find more discrimination.
      - name: n_less
        description: Specifications that find less.
      - name: n_estimates
        description: Specifications that give an estimate.
