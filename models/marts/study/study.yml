models:
  - name: study
    description: One row that says what was run.
    columns:
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: n_ads
        description: Ads read.
      - name: n_applications
        description: Applications read.
      - name: group_column
        description: The column that defines the groups being compared.
      - name: reference_group
        description: The group that the others are compared with.
      - name: cells
        description: The columns whose values make up a cell's name.
      - name: unfit_cells
        description: Default cell columns that were not used, since they would lose applications or make tiny cells.
      - name: controls
        description: The study's controls.
      - name: outcomes
        description: The study's outcomes. The first is the headline, and is called callback in other tables.
      - name: wording
        description: The columns that the verdict tests in place of the stereotypes, if any.
      - name: age_cutoffs
        description: The ages at which the groups part. Null when [groups] names them.
      - name: cluster_column
        description: The column that errors are clustered by, if the study chose one.
      - name: weights_column
        description: The column of sampling weights, if any.
      - name: registered_at
        description: When its plan was registered. Null if it has none.
      - name: settings
        description: JSON with each input's file name, SHA-256 and settings, and the version of the code.
