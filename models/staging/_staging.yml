models:
  - name: stg_ads
    description: 'One row per ad: the rows read, less those that repeat an earlier one.'
  - name: stg_applications
    description: One row per application, with its group and cell. Under 40 is young, the reference; 60 and over
      is old.
  - name: stg_embedding_sizes
    description: 'One row per embedding: its size, and which of the stereotypes'' words it knows.'
  - name: stg_texts
    description: One row per distinct text. The per-text models read the ads through this relation, or the next.
  - name: stg_texts_and_titles
    description: One row per distinct text and per distinct title, for a per-text model that reads both alike.
  - name: stg_vector_entries
    description: One row per entry of an embedding, used or not.
  - name: stg_vocabulary
    description: 'One row per distinct token of the ads: words, stop words and numbers.'
    data_tests:
      - grain:
          name: stg_vocabulary_grain
          arguments:
            columns: [token]
  - name: stg_stereotypes
    description: One row per stereotype, with its phrase cut into words.
  - name: stg_embeddings
    description: One row per embedding.
  - name: stg_deviations
    description: One row per way in which the study differs from its registered plan.
  - name: stg_specifications
    description: One row per row of the specifications seed that this study can fit.
  - name: stg_inputs
    description: One row per input of the study, with its settings.
  - name: stg_ad_rows
    description: One row per row of the ads file.
  - name: stg_ngram_sizes
    description: One row per size of n-gram that is scored.
  - name: stg_options
    description: One row, with the settings of the placebo.
  - name: stg_storage
    description: One row, which says whether the n-gram models are tables.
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
              ['gender', 'applicant_group'] as cell_columns, [gender, null] as cell_values, {'has_controls': true} as controls,
              false as is_simulated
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
