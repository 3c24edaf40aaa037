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
        description: The test, as in `placebo`.
      - name: n_tests
        description: Tests run, over all shuffles and terms.
      - name: n_rejections
        description: Those that rejected.
      - name: rejection_rate
        description: Rejections over tests run.
