models:
  - name: estimation_sample
    description: 'One row per specification and pair: what the probits are fitted to. After has_regressors comes
      one column per term, null where the specification does not use it. After has_controls comes one column per
      control; one that shares a name with another column starts with control_.'
    data_tests:
      - grain:
          name: estimation_sample_grain
          arguments:
            columns: [spec, application_id, reference_application_id]
      - holds:
          name: estimation_sample_ranges
          arguments:
            conditions:
              - against_older + against_younger between 0 and 1
    columns:
      - name: spec
        description: The specification, from seeds/specifications.csv.
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: callback
        description: 1 if the applicant was called back, else 0.
      - name: reference_callback
        description: The same, for the reference applicant.
      - name: pooled_cell
        description: 'The cell with "all" in place of the group: what an applicant and a reference applicant must
          share.'
      - name: application_id
        description: The application's row number in its file.
        data_tests:
          - relationships:
              name: estimation_sample_application_id_in_applications
              arguments: {to: ref('applications'), field: application_id}
      - name: reference_application_id
        description: The same, for the reference applicant.
      - name: against_older
        description: 1 if only the reference applicant was called back.
      - name: against_younger
        description: 1 if only the other applicant was.
      - name: has_regressors
        description: Whether the ad has every regressor of the specification.
      - name: has_controls
        description: Whether the pair has every control.
