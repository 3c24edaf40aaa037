models:
  - name: figure_5
    description: 'Figures 5, A3 and A4: ads'' 95th percentiles, one row per stereotype, occupation and histogram
      bin. A null occupation stands for all ads together. An ad without an occupation takes its applications''.'
    data_tests:
      - holds:
          name: figure_5_ranges
          arguments:
            conditions:
              - bin between -1 and 1
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: occupation
        description: In lower case. Null for all ads together.
      - name: bin
        description: The lower edge of a bin of cosines, 0.02 wide.
      - name: n
        description: Ads in the bin.
