models:
  - name: int_ad_regressors
    description: One row per specification, ad with a pair, and regressor that the ad has.
  - name: int_applications
    description: One row per application, with the reason it cannot be paired, if any.
  - name: int_fits
    description: One row per specification, outcome and cell, with its terms and exclusions as lists.
  - name: int_gaps
    description: One row per outcome and model, with its arms and exclusions as lists.
  - name: int_balance
    description: One row per arm and control, or level of a category.
  - name: int_labelled_specs
    description: One row per specification, with the labels that each of its results carries.
  - name: int_sample
    description: One row per application to a known ad, with its arm, weight and cluster.
  - name: int_spec_terms
    description: One row per specification and regressor, controls aside.
  - name: int_specifications
    description: One row per specification that this study can fit. A seed row for further embeddings gives one
      for each.
    data_tests:
      - grain:
          name: int_specifications_grain
          arguments:
            columns: [spec]
      - holds:
          name: int_specifications_ranges
          arguments:
            conditions:
              - statistic in ('mean', 'p50', 'p75', 'p90', 'p95', 'max', 'string_match', 'demands')
unit_tests:
  - name: each_unpaired_application_has_its_reason
    model: int_applications
    description: Ad b's only reference has no outcome, which leaves its other applicant alone.
    given:
      - input: ref('stg_applications')
        format: sql
        rows: |
          select *, ad_id != 'z' as has_ad, 'x' as applicant_group, 'all' as cell, 'all' as pooled_cell, 30 as age, {'has_controls': true} as controls
          from (values
              (1, 'a', true, 1), (2, 'a', false, 0), (3, 'b', true, null), (4, 'b', false, 1), (5, 'c', true, 0), (6, 'z', true, 0)
          ) as rows (application_id, ad_id, is_reference, callback)
    expect:
      rows:
        - {application_id: 1, exclusion_reason: null}
        - {application_id: 2, exclusion_reason: null}
        - {application_id: 3, exclusion_reason: no_outcome}
        - {application_id: 4, exclusion_reason: no_reference_applicant}
        - {application_id: 5, exclusion_reason: no_other_applicant}
        - {application_id: 6, exclusion_reason: no_matching_ad}
