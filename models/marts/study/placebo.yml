models:
  - name: placebo
    description: 'One row per test and stereotype: how often it rejects once the groups are shuffled within ads,
      so that every rejection is false.'
    data_tests:
      - grain:
          name: placebo_grain
          arguments:
            columns: [test, term]
      - holds:
          name: placebo_ranges
          arguments:
            conditions:
              - rejection_rate between 0 and 1
    columns:
      - name: test
        description: probit (each cell of Table 4, at 5%), within_ad (pooled, at 5%), verdict (pooled, on its own
          measure) or whole_verdict (whether it named any term or the index).
      - name: term
        description: A stereotype's key, or another regressor. For whole_verdict, any.
      - name: n_tests
        description: Tests run, over all shuffles.
      - name: n_rejections
        description: Those that rejected.
      - name: rejection_rate
        description: Their share.
      - name: is_simulated
        description: Whether the callbacks are simulated.
