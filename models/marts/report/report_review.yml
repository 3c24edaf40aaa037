models:
  - name: report_review
    description: One row per flag_id of the review file, whether or not this run has the flag.
    data_tests:
      - grain:
          name: report_review_grain
          arguments:
            columns: [flag_id]
    columns:
      - name: flag_id
        description: The flag's id.
      - name: decision
        description: confirmed, dismissed or null.
      - name: note
        description: The reviewer's note.
