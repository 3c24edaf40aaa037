models:
  - name: specification_curve
    description: 'One row per embedding, n-gram size, statistic and stereotype: the pooled within-ad test under
      that choice.'
    data_tests:
      - grain:
          name: specification_curve_grain
          arguments:
            columns: [embedding, ngram_size, statistic, term]
      - holds:
          name: specification_curve_ranges
          arguments:
            conditions:
              - estimate between ci_low and ci_high
    columns:
      - name: embedding
        description: The name of the word vectors used.
      - name: ngram_size
        description: Words in the n-gram.
      - name: statistic
        description: p50, p95 or max.
      - name: term
        description: The stereotype's key.
      - name: status
        description: ok, or why there is no number.
      - name: estimate
        description: Log odds per SD, positive against older applicants.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: p_value
        description: Two-sided, not adjusted.
      - name: p_adjusted
        description: Benjamini-Hochberg over the stereotype terms of one fit.
      - name: is_finding
        description: Whether the verdict would name the stereotype under this choice.
      - name: is_baseline
        description: Whether this is the choice that the verdict uses.
      - name: is_simulated
        description: Whether the callbacks are simulated.
