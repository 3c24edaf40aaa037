models:
  - name: report_passages
    description: One row per ad and passage of age wording. The columns are those of `ad_flags`, but for the last two.
    data_tests:
      - grain:
          name: report_passages_grain
          arguments:
            columns: [ad_id, field, start_offset, rule]
    columns:
      - name: ad_id
        description: The ad's identifier.
      - name: field
        description: title or text.
      - name: start_offset
        description: Where the passage starts, in code points from 0.
      - name: end_offset
        description: Where it ends, itself excluded.
      - name: flag_id
        description: The id that a decision is kept under.
      - name: rule
        description: The rule that matched.
      - name: severity
        description: From 1, the gravest, to 5. Null for wording that never counts against an ad.
      - name: counts_against
        description: Whether it has a severity and is not dismissed.
      - name: reason
        description: Why the rule flags such wording.
      - name: rewording
        description: A neutral way to say it.
      - name: source
        description: Where the rule comes from.
      - name: decision
        description: confirmed, dismissed or null.
      - name: change
        description: new or continuing. Null without an earlier run to compare with.
      - name: n_ads
        description: Ads that share the flag_id.
