models:
  - name: pair_outcomes
    description: The four ways in which a pair can end, one row each.
    columns:
      - name: pair_outcome
        description: 'Who was called: neither, both, reference_only or other_only.'
      - name: n
        description: Pairs.
      - name: share
        description: Their share of all pairs.
