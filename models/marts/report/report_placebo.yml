models:
  - name: report_placebo
    description: One row per stereotype, with each test's share of false rejections in the placebo.
    data_tests:
      - grain:
          name: report_placebo_grain
          arguments:
            columns: [stereotype_id]
    columns:
      - name: stereotype_id
        description: The stereotype's place in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: probit
        description: The share for the paper's probit. Null if it was not run.
      - name: within_ad
        description: The share for the within-ad test. Null if it was not run.
      - name: verdict
        description: The share for the verdict. Null if it was not run.
