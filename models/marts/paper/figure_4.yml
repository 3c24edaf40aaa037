models:
  - name: figure_4
    description: 'Figure 4: four statistics over all ads, one row per stereotype, statistic and histogram bin.'
    data_tests:
      - grain:
          name: figure_4_grain
          arguments:
            columns: [stereotype, statistic, bin]
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: statistic
        description: p50, p75, p95 or max.
      - name: bin
        description: The lower edge of a bin of cosines, 0.02 wide.
      - name: n
        description: Ads in the bin.
