models:
  - name: report_figure_5
    description: One row per stereotype, occupation and bin of Figure 5, with the occupations ranked by size.
    data_tests:
      - grain:
          name: report_figure_5_grain
          arguments:
            columns: [stereotype_id, occupation_rank, bin]
    columns:
      - name: stereotype_id
        description: The stereotype's place in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: domain
        description: The stereotype's domain.
      - name: occupation
        description: The occupation. Null stands for all ads together.
      - name: occupation_rank
        description: 1 for all ads together, 2 for the commonest occupation, and so on.
      - name: bin
        description: The lower edge of the bin.
      - name: n
        description: Ads whose score is in the bin.
