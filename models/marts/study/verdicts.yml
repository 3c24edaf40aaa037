models:
  - name: verdicts
    description: One row per cell and term. Whatever agelens says in words about wording rests on this table and on
      `overall_verdicts`.
    data_tests:
      - grain:
          name: verdicts_grain
          arguments:
            columns: [cell, term]
    columns: &verdict_columns
      - name: cell
        description: The values of the study's `cells`, joined with "/", or an arm, as in all/old. "all" is the headline.
      - name: term
        description: A stereotype's key, a quality of the study's demand model, or one of `wording`. In `overall_verdicts`, index.
      - name: measure
        description: demands, similarity or wording.
      - name: finding
        description: against_older or favours_older when it is named, none when it is not, too_small when it could not
          be tested. With [groups], "older" stands for the groups that are not the reference.
      - name: estimate
        description: Log odds per unit of the term, positive against older applicants. See is_dummy.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: p_value
        description: The largest of the three scales' two-sided p-values, or 1 if their signs differ.
      - name: p_adjusted
        description: Holm's, over the index and the tested terms. For an arm or a cell, over the term's arms and cells.
      - name: callbacks_per_100
        description: What one unit adds to the reference applicants' lead, in callbacks per 100 applications.
      - name: callbacks_per_100_low
        description: The lower end of its 95% interval.
      - name: callbacks_per_100_high
        description: The upper end.
      - name: detectable_per_100
        description: The lone effect that would be named 80% of the time. Null if the term is not tested, or no effect would be.
      - name: n
        description: Informative ads, which called some applicants and not others. With one group an ad, those with the rarer outcome.
      - name: n_significant_probits
        description: How many of the paper's probits in this cell, or in all cells, have a star on the term.
      - name: n_probits
        description: How many of them have a reliable number for it.
      - name: term_order
        description: The term's place in a table.
      - name: label
        description: The term in words.
      - name: predicted_sign
        description: positive, negative or either.
      - name: is_dummy
        description: Whether the term is 0/1, so that its unit is asking against not asking. Otherwise the unit is one SD.
      - name: status
        description: ok, or why the term is not tested. docs/verdict.md lists the reasons.
      - name: cell_kind
        description: pooled, arm or cell.
      - name: controls
        description: The controls that the fit used. "ad length" is the log of `ads.n_words`. `exclusions` has the others.
      - name: clustered_by
        description: What the errors are clustered by, such as "employer", or "employer, else ad" where some ads have none.
      - name: n_clusters
        description: How many clusters that makes.
      - name: embedding
        description: The name of the word vectors, if the measure uses any.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: registration
        description: registered or exploratory. Null if the study has no plan.

  - name: overall_verdicts
    description: One row per cell, for the index, which is the mean of the terms with a positive predicted sign, in SDs.
      Empty under `wording`, or if no term has that sign.
    data_tests:
      - grain:
          name: overall_verdicts_grain
          arguments:
            columns: [cell]
    columns: *verdict_columns
