models:
  - name: report_compared_groups
    description: One row per group of applicants that is compared with the reference group.
    data_tests:
      - grain:
          name: report_compared_groups_grain
          arguments:
            columns: [applicant_group]
    columns:
      - name: applicant_group
        description: The group's name, as in `applications`.
