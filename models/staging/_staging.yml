models:
  - name: stg_ads
    description: 'One row per ad: the rows read, less those that repeat an earlier one.'
  - name: stg_applications
    description: One row per application, with its group and cell. Under 40 is young, the reference; 60 and over
      is old.
  - name: stg_embedding_sizes
    description: 'One row per embedding: its size, and which of the stereotypes'' words it knows.'
  - name: stg_texts
    description: One row per distinct text. The per-text models read the ads through this relation alone.
  - name: stg_vector_entries
    description: One row per entry of an embedding, used or not.
  - name: stg_vocabulary
    description: 'One row per distinct token of the ads: words, stop words and numbers.'
    data_tests:
      - grain:
          name: stg_vocabulary_grain
          arguments:
            columns: [token]
unit_tests:
  - name: ages_fall_into_groups_and_cells
    model: stg_applications
    description: The limits are 40 and 60. An unknown age or cell value gives no cell.
    given:
      - input: ref('load_applications')
        format: sql
        rows: |
          select
              *, 'a' as ad_id, 0 as callback, null::varchar as group_value, null::boolean as is_reference_value,
              ['gender', 'applicant_group'] as cell_columns, [gender, null] as cell_values, {'has_controls': true} as controls
          from (values (1, 39.9, 'f'), (2, 40, 'f'), (3, 59.9, 'm'), (4, 60, 'm'), (5, null, 'm'), (6, 30, null))
              as rows (application_id, age, gender)
    expect:
      rows:
        - {application_id: 1, cell: f/young, is_reference: true}
        - {application_id: 2, cell: f/middle, is_reference: false}
        - {application_id: 3, cell: m/middle, is_reference: false}
        - {application_id: 4, cell: m/old, is_reference: false}
        - {application_id: 5, cell: null, is_reference: null}
        - {application_id: 6, cell: null, is_reference: true}
