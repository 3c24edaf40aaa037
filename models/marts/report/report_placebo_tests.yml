models:
  - name: report_placebo_tests
    description: One row per test, with its share of false rejections in the placebo over all stereotypes.
    data_tests:
      - grain:
          name: report_placebo_tests_grain
          arguments:
            columns: [test]
    columns:
      - name: test
        description: probit, within_ad or verdict, as in `placebo`.
      - name: rejection_rate
        description: Rejections over tests run.
