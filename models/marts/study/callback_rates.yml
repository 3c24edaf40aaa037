models:
  - name: callback_rates
    description: One row per pooled cell and group, over every application with an outcome and a group, paired or
      not. This is the paper's Figure 1.
    data_tests:
      - grain:
          name: callback_rates_grain
          arguments:
            columns: [cell, applicant_group]
      - holds:
          name: callback_rates_ranges
          arguments:
            conditions:
              - rate between 0 and 1
              - gap between gap_low and gap_high
    columns:
      - name: cell
        description: A pooled cell, or "all".
      - name: applicant_group
        description: A group, or "all" for every group but the reference.
      - name: is_reference
        description: Whether this is the reference group.
      - name: n
        description: Applications.
      - name: rate
        description: The share that were called back.
      - name: rate_error
        description: Its standard error, clustered by ad.
      - name: gap
        description: The reference group's rate less this group's.
      - name: gap_low
        description: The lower end of the gap's 95% interval, clustered by ad.
      - name: gap_high
        description: The upper end.
      - name: is_simulated
        description: Whether the callbacks are simulated.
unit_tests:
  - name: the_gap_and_its_interval_on_paper
    model: callback_rates
    description: The ads' own gaps are 1, 1, 0 and 0. Their mean is 0.5, with a standard error of 0.2887.
    given:
      - input: ref('int_applications')
        format: sql
        rows: |
          select
              ad_id, callback, is_reference, if(is_reference, 'young', 'old') as applicant_group,
              'all' as pooled_cell, null::varchar as exclusion_reason
          from (values
              ('a', true, 1), ('a', false, 0), ('b', true, 1), ('b', false, 0), ('c', true, 1), ('c', false, 1), ('d', true, 0), ('d', false, 0)
          ) as rows (ad_id, is_reference, callback)
      - input: ref('study')
        rows:
          - {is_simulated: false}
    expect:
      rows:
        - {applicant_group: young, rate: 0.75, gap: null, gap_high: null}
        - {applicant_group: old, rate: 0.25, gap: 0.5, gap_high: 1.06579287}
        - {applicant_group: all, rate: 0.25, gap: 0.5, gap_high: 1.06579287}
