models:
  - name: pairs
    description: One row per applicant and reference applicant of the same ad who shares the other cell columns.
    data_tests:
      - grain:
          name: pairs_grain
          arguments:
            columns: [application_id, reference_application_id]
      - holds:
          name: pairs_ranges
          arguments:
            conditions:
              - callback is not null and callback in (0, 1)
              - reference_callback is not null and reference_callback in (0, 1)
    columns:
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
      - name: applicant_group
        description: young, middle or old, or the value of the [groups] column.
      - name: application_id
        description: The application's row number in its file.
      - name: reference_application_id
        description: The same, for the reference applicant.
unit_tests:
  - name: each_applicant_meets_each_reference
    model: pairs
    description: Two references and one other make two pairs. Another gender, or an excluded row, makes none.
    given:
      - input: ref('int_applications')
        format: sql
        rows: |
          select
              *, 'a' as ad_id, 'x' as applicant_group, replace(cell, 'old', 'all') as pooled_cell
          from (values
              (1, 'f/all', true, 1, null), (2, 'f/all', true, 0, null), (3, 'f/old', false, 0, null),
              (4, 'm/all', true, 1, null), (5, 'f/old', false, 1, 'no_group')
          ) as rows (application_id, cell, is_reference, callback, exclusion_reason)
    expect:
      rows:
        - {application_id: 3, reference_application_id: 1, reference_callback: 1}
        - {application_id: 3, reference_application_id: 2, reference_callback: 0}
