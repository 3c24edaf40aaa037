models:
  - name: gaps
    description: "One row per outcome, model and arm: the reference group's lead, as a share."
    data_tests:
      - grain:
          name: gaps_grain
          arguments:
            columns: [outcome, model, arm]
      - holds:
          name: gaps_ranges
          arguments:
            conditions:
              - (status = 'ok') = (std_error is not null)
              - estimate between ci_low and ci_high
              - p_value between 0 and 1
              - n_clusters between 0 and n
              - n_arm + n_reference <= n
    columns:
      - name: outcome
        description: One of the study's `outcomes`.
      - name: model
        description: raw, controls, or fixed_effects, which has the controls and an effect for each ad.
      - name: arm
        description: A group other than the reference.
      - name: estimate
        description: The reference group's lead over the arm, by least squares. 0.03 is 3 per 100 applications.
      - name: std_error
        description: Clustered by the study's `cluster`, else by ad.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: p_value
        description: Two-sided, not adjusted.
      - name: n
        description: Applications in the fit, of all groups.
      - name: n_clusters
        description: Clusters among them.
      - name: rate
        description: The arm's mean outcome in the fit, weighted if the study has `weights`.
      - name: reference_rate
        description: The same for the reference group.
      - name: n_arm
        description: The arm's applications that were used.
      - name: n_reference
        description: The reference group's applications that were used.
      - name: status
        description: ok, or why a number is missing. docs/method.md lists the reasons.
      - name: outcome_order
        description: The outcome's place in `outcomes`. 1 is the headline.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: registration
        description: registered or exploratory. Null if the study has no plan.
