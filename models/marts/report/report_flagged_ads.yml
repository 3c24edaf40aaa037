models:
  - name: report_flagged_ads
    description: One row per ad with a flag that has a severity, even a dismissed one.
    data_tests:
      - grain:
          name: report_flagged_ads_grain
          arguments:
            columns: [ad_id]
    columns:
      - name: ad_id
        description: The ad's identifier, as in `ads`.
      - name: ad_rank
        description: Its place in `ad_rankings`.
      - name: severity
        description: That of its gravest flag that stands. Null if all are dismissed.
      - name: title
        description: Its title.
      - name: employer
        description: Its employer.
      - name: employer_rank
        description: The employer's place in `employer_rankings`.
      - name: repost_of
        description: The earlier ad that it reposts, if any.
      - name: qualities
        description: The `quality_order` of each quality that it asks for, as in `report_demands`.
