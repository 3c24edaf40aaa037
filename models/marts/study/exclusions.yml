models:
  - name: exclusions
    description: One row per kind of thing left out, with its reason and count. Spec, outcome and cell are null
      for what left before the fits.
    data_tests:
      - holds:
          name: exclusions_ranges
          arguments:
            conditions:
              - n > 0
    columns:
      - name: spec
        description: The specification, from seeds/specifications.csv, verdict, or a model of `gaps` such as gaps:raw.
      - name: outcome
        description: against_older (only the reference applicant was called), against_younger (only the other was),
          within_ad or verdict. For `gaps`, one of the study's outcomes.
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: reason
        description: Why it was left out. docs/method.md lists the reasons.
      - name: n
        description: How many.
      - name: unit
        description: 'What n counts: ad_row, ad, vector, application, pair, term, control, or an ad''s value of `wording`.'
      - name: term
        description: The regressor, control or embedding concerned, if any.
