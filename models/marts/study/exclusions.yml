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
        description: The specification, from seeds/specifications.csv, or verdict.
      - name: outcome
        description: against_older (only the reference applicant was called), against_younger (only the other was),
          within_ad or verdict.
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: reason
        description: Why it was left out. docs/method.md lists the reasons.
      - name: n
        description: How many.
      - name: unit
        description: 'What n counts: ad_row, ad, vector, application, pair, term or control.'
      - name: term
        description: The regressor, control or embedding concerned, if any.
