seeds:
  - name: demand_weights
    description: The built-in demand model, as `agelens learn` writes it. docs/demands.md says how to read it.
    config:
      column_types: { stereotype: varchar, cue: varchar, place: varchar, word: varchar, weight: double }
  - name: demand_wording
    description: What to call each demand in a sentence, and advice for a recruiter where some helps.
      A sentence that matches the pattern `advice_met_by` needs none.
