models:
  - name: deviations
    description: One row per way in which the study differs from its registered plan. Empty if it has no plan.
    columns:
      - name: item
        description: What differs.
      - name: registered
        description: As the plan has it.
      - name: actual
        description: As it was run.
      - name: spec
        description: The one specification that this makes exploratory. Null if it affects them all.
