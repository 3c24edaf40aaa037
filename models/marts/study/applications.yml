models:
  - name: applications
    description: One row per application read.
    data_tests:
      - grain:
          name: applications_grain
          arguments:
            columns: [application_id]
      - holds:
          name: applications_ranges
          arguments:
            conditions:
              - callback in (0, 1)
              - exclusion_reason is not null or (callback is not null and cell is not null)
    columns:
      - name: application_id
        description: The application's row number in its file.
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: callback
        description: 1 if the applicant was called back, 0 if not, null if unknown.
      - name: age
        description: The applicant's age. Null when [groups] defines the groups.
      - name: applicant_group
        description: young, middle or old, or the value of the [groups] column.
      - name: is_reference
        description: Whether the applicant is in the group that the others are compared with.
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: pooled_cell
        description: 'The cell with "all" in place of the group: what an applicant and a reference applicant must
          share.'
      - name: controls
        description: A struct of the controls, after has_controls, which says that none is missing.
      - name: exclusion_reason
        description: Why the application is in no pair. Null if it is in one.
