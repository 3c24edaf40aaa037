models:
  - name: report_severities
    description: One row per finding that any ad has. Each ad counts once, under its gravest flag that stands.
    data_tests:
      - grain:
          name: report_severities_grain
          arguments:
            columns: [finding]
    columns:
      - name: finding
        description: severity_1 to severity_5, dismissed (all of its flags are), not_english or no_words (and no flag), or no_flag.
      - name: severity
        description: That of the gravest flag that stands. Null if there is none.
      - name: n_ads
        description: Ads with that finding.
