models:
  - name: figure_3
    description: 'Figure 3: the cosines within the ad of Figure 2, one row per stereotype and histogram bin.'
    data_tests:
      - grain:
          name: figure_3_grain
          arguments:
            columns: [stereotype, bin]
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: bin
        description: The lower edge of a bin of cosines, 0.02 wide.
      - name: n
        description: Trigrams in the bin.
      - name: p95
        description: The ad's score.
