seeds:
  - name: experience_patterns
    description: The RE2 patterns that recode experience. Each reads one clause in lower case, with a space at each
      end and @ for the word "experience". To cover a new wording, add a row.
    config:
      column_types: { step: integer, rule: varchar, pattern: varchar, replacement: varchar, meaning: varchar }
    columns:
      - name: step
        description: The order of rows. A term comes before its uses, and rewrites and blanks apply in this order.
        data_tests:
          - unique:
              name: experience_patterns_step_unique
      - name: rule
        description: What a match means, as docs/experience.md lists. A name in angle brackets defines a term.
      - name: pattern
        description: The pattern, which may use terms.
      - name: replacement
        description: For the rule `digits`, what the match becomes.
      - name: meaning
        description: The row in plain words, or an example.
