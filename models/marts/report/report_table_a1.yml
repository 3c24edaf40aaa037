models:
  - name: report_table_a1
    description: One row per stereotype, with its trigrams as Table A1 prints them.
    data_tests:
      - grain:
          name: report_table_a1_grain
          arguments:
            columns: [stereotype_id]
    columns:
      - name: stereotype_id
        description: The stereotype's place in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: at_mean
        description: The trigram of the ad nearest the mean score.
      - name: one_sd_above
        description: The trigrams of the ads nearest to one SD above it, parted by semicolons.
