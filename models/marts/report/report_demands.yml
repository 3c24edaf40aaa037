models:
  - name: report_demands
    description: One row per quality that was measured in any ad.
    data_tests:
      - grain:
          name: report_demands_grain
          arguments:
            columns: [stereotype]
    columns:
      - name: stereotype
        description: The quality's key, as in `ad_demands`.
      - name: quality_order
        description: Its place among the qualities.
      - name: asks_for
        description: The quality in words.
      - name: n_measured
        description: English ads that have words.
      - name: n_asking
        description: Those of them that ask for it.
      - name: share
        description: n_asking over n_measured.
      - name: quoted_ad_ids
        description: Up to three ads that ask for it, those with the likeliest short sentences.
