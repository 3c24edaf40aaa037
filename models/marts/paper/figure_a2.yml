models:
  - name: figure_a2
    description: 'Figure A2: all trigrams against the first featured stereotype, one row per histogram bin. Past
      250,000 words it takes that many, from texts picked by their hash.'
    data_tests:
      - grain:
          name: figure_a2_grain
          arguments:
            columns: [bin]
    columns:
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: bin
        description: The lower edge of a bin of cosines, 0.02 wide.
      - name: n
        description: Trigrams in the bin, with repeats.
      - name: n_texts
        description: Distinct texts that they come from.
      - name: n_all_texts
        description: Distinct texts that could have been picked.
