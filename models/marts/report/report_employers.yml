models:
  - name: report_employers
    description: One row per employer, and one for the ads that name none.
    data_tests:
      - holds:
          name: report_employers_ranges
          arguments:
            conditions:
              - n_grave_ads <= n_flagged and n_flagged <= n_ads
    columns:
      - name: employer_rank
        description: As in `employer_rankings`. Null for the ads that name no employer, as are the other columns from there.
      - name: employer
        description: The employer's name.
      - name: n_ads
        description: Its ads, reposts included.
      - name: n_flagged
        description: Those of them with a flag that stands.
      - name: severity
        description: As in `employer_rankings`.
      - name: n_distinct_ads
        description: Its ads, with an ad and its reposts counted once.
      - name: n_grave_ads
        description: Those of them that reach the severity.
      - name: grave_share_low
        description: The low end of the 95% Wilson interval for their share.
      - name: grave_share_high
        description: Its high end.
