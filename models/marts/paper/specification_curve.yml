models:
  - name: specification_curve
    description: 'One row per measure and term: the pooled verdict if it rested on that measure. The measures are
      demands, and the similarity under each embedding, n-gram size and statistic.'
    data_tests:
      - grain:
          name: specification_curve_grain
          arguments:
            columns: [measure, term]
      - holds:
          name: specification_curve_ranges
          arguments:
            conditions:
              - estimate between ci_low and ci_high
    columns:
      - name: embedding
        description: The name of the word vectors used. Null for demands.
      - name: ngram_size
        description: Words in the n-gram. Null for demands.
      - name: statistic
        description: p50, p95, max or demands.
      - name: term
        description: The stereotype's key.
      - name: status
        description: ok, or why there is no number.
      - name: estimate
        description: Log odds per SD, or for asking against not asking, positive against older applicants.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: p_value
        description: The largest of the three scales', not adjusted.
      - name: p_adjusted
        description: Holm's, over the index and the terms of one measure.
      - name: is_finding
        description: Whether the verdict would name the stereotype under this choice.
      - name: is_baseline
        description: Whether this is the choice that the verdict uses.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: measure
        description: The measure's name.
      - name: term_order
        description: The term's place in a table.
