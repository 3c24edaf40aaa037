models:
  - name: fits
    description: One row per specification, outcome and cell.
    data_tests:
      - grain:
          name: fits_grain
          arguments:
            columns: [spec, outcome, cell]
      - holds:
          name: fits_ranges
          arguments:
            conditions:
              - n_clusters between 0 and n
              - baseline_rate between 0 and 1
              - log_likelihood <= 0
              - pseudo_r2 between -1e-9 and 1
              - (status = 'ok') = (log_likelihood is not null)
    columns:
      - name: spec
        description: The specification, from seeds/specifications.csv.
        data_tests:
          - relationships:
              name: fits_spec_in_int_specifications
              arguments: {to: ref('int_specifications'), field: spec}
      - name: outcome
        description: against_older (only the reference applicant was called), against_younger (only the other was)
          or within_ad.
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: status
        description: ok, or why there are no estimates. docs/method.md lists the reasons.
      - name: n
        description: Pairs used by a probit, or informative ads used by the within-ad test.
      - name: n_clusters
        description: Distinct ads among them.
      - name: baseline_rate
        description: The mean of the outcome over the rows used. For within_ad, the reference applicants' share
          of the callbacks.
      - name: log_likelihood
        description: At the estimates.
      - name: pseudo_r2
        description: McFadden's. Probits only.
      - name: joint_p_value
        description: The within-ad test that no stereotype matters.
      - name: is_reliable
        description: False for a probit with fewer than 5 outcomes of the rarer kind for each parameter. Null for other fits,
          and for one without numbers.
      - name: embedding
        description: The name of the word vectors used.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: registration
        description: registered or exploratory. Null if the study has no plan.
