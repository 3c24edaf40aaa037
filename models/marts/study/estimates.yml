models:
  - name: estimates
    description: One row per fit and term.
    data_tests:
      - grain:
          name: estimates_grain
          arguments:
            columns: [spec, outcome, cell, term]
      - holds:
          name: estimates_ranges
          arguments:
            conditions:
              - (status = 'ok') = (estimate is not null and p_value is not null)
              - isfinite(estimate) and estimate between ci_low and ci_high
              - std_error > 0
              - p_value between 0 and 1
              - p_adjusted between p_value - 1e-12 and 1
    columns:
      - name: spec
        description: The specification, from seeds/specifications.csv.
      - name: outcome
        description: against_older (only the reference applicant was called), against_younger (only the other was)
          or within_ad.
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
        data_tests:
          - relationships:
              name: estimates_cell_in_fits
              arguments: {to: ref('fits'), field: cell}
      - name: term
        description: A stereotype's key, or another regressor.
      - name: status
        description: ok, or why there is no number. docs/method.md lists the reasons.
      - name: estimate
        description: For a probit, the average marginal effect of one SD, or of a dummy going from 0 to 1. For within_ad,
          log odds per SD, positive against older applicants.
      - name: std_error
        description: The estimate's standard error.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: p_value
        description: Two-sided, not adjusted.
      - name: p_adjusted
        description: Benjamini-Hochberg over the stereotype terms of one fit.
      - name: term_order
        description: The term's place in a table.
      - name: stars
        description: '* for p under 0.05, ** for p under 0.01.'
      - name: is_reliable
        description: False for a probit with fewer than 5 outcomes of the rarer kind for each parameter. Null for other fits,
          and for one without numbers.
      - name: embedding
        description: The name of the word vectors used.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: registration
        description: registered or exploratory. Null if the study has no plan.
