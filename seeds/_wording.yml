seeds:
  - name: wording_rules
    description: One row per rule of ad_flags, with its kind, severity, reason, source and a neutral rewording.
    config:
      column_types:
        { rule: varchar, kind: varchar, severity: integer, reason: varchar, source: varchar, rewording: varchar }
  - name: wording_patterns
    description: One row per way of wording a rule. docs/flags.md describes the shorthand.
    config:
      column_types:
        { pattern_id: integer, rule: varchar, triggers: varchar, pattern: varchar, needs: varchar, exceptions: varchar }
    columns:
      - name: pattern_id
        description: Of matches that overlap, the one with the lowest id stands.
      - name: rule
        description: A rule of wording_rules.
        data_tests:
          - relationships:
              name: wording_patterns_rule_in_wording_rules
              arguments: {to: ref('wording_rules'), field: rule}
      - name: triggers
        description: The tokens at which the pattern is tried, with spaces between them.
      - name: pattern
        description: The words to quote. An @ stands before the trigger.
      - name: needs
        description: Contexts, of which one must hold. Two that are joined by + must both hold.
      - name: exceptions
        description: Contexts, of which none may hold.
  - name: wording_contexts
    description: One row per test of the words around a match, such as negation or whom the words describe.
    config:
      column_types: { context: varchar, description: varchar, pattern: varchar }
  - name: wording_terms
    description: Pieces that patterns and contexts use by name. A term may use those with a lower term_order.
    config:
      column_types: { term_order: integer, term: varchar, pattern: varchar }
