models:
  - name: stereotypes
    description: One row per stereotype of this study.
    data_tests:
      - grain:
          name: stereotypes_grain
          arguments:
            columns: [stereotype]
    columns:
      - name: stereotype
        description: The stereotype's key.
      - name: phrase
        description: The words that n-grams are compared with.
      - name: domain
        description: The stereotype's family, such as health, personality or skills.
      - name: predicted_sign
        description: 'Whether the literature predicts more discrimination with this wording: positive, negative
          or either.'
      - name: stereotype_id
        description: The stereotype's place in its list.
