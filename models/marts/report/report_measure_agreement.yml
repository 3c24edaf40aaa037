models:
  - name: report_measure_agreement
    description: One row per stereotype with a demand model, from `measure_agreement` for the baseline embedding.
    data_tests:
      - grain:
          name: report_measure_agreement_grain
          arguments:
            columns: [stereotype]
    columns:
      - name: stereotype_id
        description: The stereotype's place in the study's order.
      - name: stereotype
        description: The stereotype's key.
      - name: phrase
        description: Its phrase.
      - name: n_asked
        description: Ads that ask for the quality.
      - name: auc
        description: As in `measure_agreement`.
      - name: agreement
        description: good, fair, poor or unknown, as in `measure_agreement`.
