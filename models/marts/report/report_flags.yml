models:
  - name: report_flags
    description: One row per kind of flag that any ad has.
    data_tests:
      - grain:
          name: report_flags_grain
          arguments:
            columns: [kind]
    columns:
      - name: kind
        description: The kind of flag, as in `ad_flags`.
      - name: n_ads
        description: Ads with at least one such flag that is not dismissed.
