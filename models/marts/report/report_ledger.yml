models:
  - name: report_ledger
    description: 'One row per part of the results and step: what it read, what it left out for each reason, and what it used.'
    data_tests:
      - holds:
          name: report_ledger_ranges
          arguments:
            conditions:
              - n >= 0
              - (step = 'left_out') = (reason is not null)
    columns:
      - name: line
        description: The order of reading.
      - name: part
        description: scores, gaps, controlled_gaps, verdict, informative_ads (of the verdict), pairs or table_4.
      - name: outcome
        description: For the gaps, the outcome.
      - name: unit
        description: 'What n counts: ad, application or pair.'
      - name: step
        description: read, left_out or used.
      - name: reason
        description: Why it was left out.
      - name: n
        description: How many.
