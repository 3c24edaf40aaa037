models:
  - name: flag_changes
    description: One row per flag_id of this run or of the run named by `--since`. Empty without `--since`.
    data_tests:
      - grain:
          name: flag_changes_grain
          arguments:
            columns: [flag_id]
    columns:
      - name: flag_id
        description: As in `ad_flags`.
      - name: change
        description: new (only in this run), continuing (in both) or gone (only in the earlier run).
      - name: decision
        description: From this run's review file.
      - name: kind
        description: As in `ad_flags`.
      - name: rule
        description: As in `ad_flags`.
      - name: severity
        description: As in `ad_flags`.
      - name: quote
        description: The passage, in the ad named here.
      - name: sentence
        description: Its sentence. In a flag that is gone, contacts are masked.
      - name: ad_id
        description: One ad with the flag. For a flag that is gone, it is an ad of the earlier run.
      - name: title
        description: That ad's title.
      - name: employer
        description: That ad's employer.
      - name: n_ads
        description: This run's ads with the flag.
      - name: n_earlier_ads
        description: The earlier run's ads with it.
