models:
  - name: report_exclusions
    description: One row per unit and reason, for what the report says was left out of the data and of the
      baseline's pairs.
    data_tests:
      - grain:
          name: report_exclusions_grain
          arguments:
            columns: [unit, reason]
    columns:
      - name: unit
        description: What was left out, as in `exclusions`.
      - name: reason
        description: Why it was left out.
      - name: n
        description: How many.
