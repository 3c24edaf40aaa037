models:
  - name: report_experience
    description: One row per experience requirement that any ad has.
    data_tests:
      - grain:
          name: report_experience_grain
          arguments:
            columns: [requirement]
    columns:
      - name: requirement
        description: The code, as in `ad_experience`.
      - name: n_ads
        description: Ads with that code.
