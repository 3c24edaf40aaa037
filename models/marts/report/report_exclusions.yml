models:
  - name: report_exclusions
    description: One row per part of the results, unit and reason, for what the terminal and the report say was left out.
    columns:
      - name: part
        description: What it was left out of. One of everything, scores, wording, gaps, controlled_gaps, pairs and table_4.
      - name: outcome
        description: For the gaps, the outcome.
      - name: term
        description: The control, or the column of wording.
      - name: unit
        description: As in exclusions.
      - name: reason
        description: As in exclusions.
      - name: n
        description: How many.
