models:
  - name: report_wording_examples
    description: One row per stereotype and example ad, with the places of its closest phrases.
    data_tests:
      - grain:
          name: report_wording_examples_grain
          arguments:
            columns: [stereotype_id, ad_id]
    columns:
      - name: stereotype_id
        description: The stereotype's place in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: ad_id
        description: The ad's identifier.
      - name: ad_rank
        description: The ad's place among the stereotype's examples.
      - name: p95_z
        description: The ad's standardised score.
      - name: spans
        description: Each phrase's start and end offsets in the ad's text.
