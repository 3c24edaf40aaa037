models:
  - name: predicted_signs
    description: One row per way in which a starred result of Table 4 can stand to the sign that the literature
      predicts.
    columns:
      - name: agreement
        description: agrees, disagrees or no_prediction.
      - name: n_significant
        description: Results with p under 0.05.
      - name: n_significant_adjusted
        description: Those whose adjusted p is too.
unit_tests:
  - name: starred_results_are_counted_by_sign
    model: predicted_signs
    description: The fourth result has no star, and the last comes from an unreliable fit.
    given:
      - input: ref('table_4')
        rows:
          - {predicted_sign: positive, estimate: 0.1, p_value: 0.001, p_adjusted: 0.01, is_reliable: true}
          - {predicted_sign: negative, estimate: -0.1, p_value: 0.04, p_adjusted: 0.2, is_reliable: true}
          - {predicted_sign: negative, estimate: 0.1, p_value: 0.04, p_adjusted: 0.2, is_reliable: true}
          - {predicted_sign: either, estimate: 0.1, p_value: 0.5, p_adjusted: 0.9, is_reliable: true}
          - {predicted_sign: either, estimate: 0.1, p_value: 0.001, p_adjusted: 0.01, is_reliable: false}
    expect:
      rows:
        - {agreement: agrees, n_significant: 2, n_significant_adjusted: 1}
        - {agreement: disagrees, n_significant: 1, n_significant_adjusted: 0}
        - {agreement: no_prediction, n_significant: 0, n_significant_adjusted: 0}
