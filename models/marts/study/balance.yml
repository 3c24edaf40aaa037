models:
  - name: balance
    description: "One row per arm and control, or level of a category: its mean beside the reference group's."
    data_tests:
      - unique:
          name: balance_grain
          arguments:
            column_name: (control, level, arm)
      - holds:
          name: balance_ranges
          arguments:
            conditions:
              - p_value between 0 and 1
              - level is null or mean between 0 and 1 + 1e-9
    columns:
      - name: control
        description: One of the study's `controls`.
      - name: level
        description: The level of a category. Null for a number.
      - name: arm
        description: A group other than the reference.
      - name: mean
        description: The arm's mean, or its share at the level, weighted if the study has `weights`.
      - name: reference_mean
        description: The same for the reference group.
      - name: std_error
        description: Of their difference, clustered by the study's `cluster`, else by ad.
      - name: p_value
        description: Of no difference. Two-sided, not adjusted.
      - name: n_arm
        description: The arm's applications that were used.
      - name: n_reference
        description: The reference group's applications that were used.
      - name: is_simulated
        description: Whether the callbacks are simulated.
