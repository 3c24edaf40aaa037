models:
  - name: verdicts
    description: One row per cell and stereotype. Cell "all" is the headline. Whatever agelens says in words rests
      on this table.
    data_tests:
      - grain:
          name: verdicts_grain
          arguments:
            columns: [cell, term]
      - holds:
          name: verdicts_ranges
          arguments:
            conditions:
              - finding in ('against_older', 'favours_older', 'none', 'too_small')
              - (finding = 'too_small') = (estimate is null)
              - finding != 'against_older' or (estimate > 0 and p_adjusted < 0.05 and p_confirmation < 0.05)
              - finding != 'favours_older' or (estimate < 0 and p_adjusted < 0.05 and p_confirmation < 0.05)
    columns:
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: term
        description: The stereotype's key.
        data_tests:
          - relationships:
              name: verdicts_term_in_stereotypes
              arguments: {to: ref('stereotypes'), field: stereotype}
      - name: finding
        description: against_older or favours_older when both tests agree, none when they do not, too_small when
          the test could not be run. With [groups], "older" stands for the groups that are not the reference.
      - name: estimate
        description: Log odds per SD of the score, positive where the wording goes with favouring the reference
          applicants.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: p_value
        description: Two-sided, not adjusted.
      - name: p_adjusted
        description: Benjamini-Hochberg over the stereotype terms of one fit.
      - name: p_confirmation
        description: The second test's p-value, with errors by employer.
      - name: is_confirmed
        description: Whether the second test agrees in sign at 5%.
      - name: callbacks_per_100
        description: What one SD adds to the reference applicants' lead, in callbacks per 100 applications.
      - name: callbacks_per_100_low
        description: The lower end of its 95% interval.
      - name: callbacks_per_100_high
        description: The upper end.
      - name: detectable_per_100
        description: The effect that this cell would find 80% of the time. In a cell that is too small, a lower
          limit.
      - name: n
        description: Ads that called some applicants and not others.
      - name: n_significant_probits
        description: How many of the paper's probits in this cell, or in all cells, have a star on this term.
      - name: n_probits
        description: How many of them have a number for it.
      - name: term_order
        description: The term's place in a table.
      - name: embedding
        description: The name of the word vectors used.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: registration
        description: registered or exploratory. Null if the study has no plan.
