models:
  - name: int_verdict_sample
    description: One row per application to a known ad, with all that the verdict needs but the measure.
  - name: int_verdict_terms
    description: One row per term of the measure that the verdict rests on.
  - name: int_verdict_values
    description: One row per ad with applications, and term of the verdict's measure that it has a value for.
  - name: int_verdict_fits
    description: One row per cell of the verdict, with its terms and exclusions as lists.
  - name: int_verdicts
    description: One row per cell and term, the index included.
    data_tests:
      - holds:
          name: int_verdicts_ranges
          arguments:
            conditions:
              - (finding = 'too_small') = (p_adjusted is null)
              - finding != 'against_older' or (estimate > 0 and callbacks_per_100_low > 0 and p_adjusted < 0.05)
              - finding != 'favours_older' or (estimate < 0 and callbacks_per_100_high < 0 and p_adjusted < 0.05)
  - name: int_placebo
    description: One row per test on pairs and stereotype, with its rejections on shuffled data.
  - name: int_verdict_placebo
    description: One row per term of the verdict, and one for any of them, with how often shuffled data named it.
  - name: int_curve_terms
    description: One row per measure of the specification curve, and term.
  - name: int_specification_curve
    description: One row per measure and term, with the pooled verdict under that measure.
