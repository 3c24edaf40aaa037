seeds:
  - name: wording_rules
    description: One row per rule of ad_flags, with its kind, severity, reason, source and a neutral rewording.
    config:
      column_types:
        { rule: varchar, kind: varchar, severity: integer, reason: varchar, source: varchar, rewording: varchar }
  - name: wording_patterns
    description: One row per way of wording a candidate, with an example. docs/flags.md describes the shorthand.
    config:
      column_types: { candidate: varchar, pattern: varchar, example: varchar }
  - name: wording_readings
    description: One row per candidate and verdict of the sentence model that make a flag.
    config:
      column_types:
        { candidate: varchar, cue: varchar, verdict: varchar, rule: varchar, min_step: integer, max_step: integer }
    columns:
      - name: cue
        description: Candidates with the same cue share their weights.
      - name: verdict
        description: The people named are sought, are the only ones let in, or are refused.
      - name: rule
        description: A rule of wording_rules.
        data_tests:
          - relationships:
              name: wording_readings_rule_in_wording_rules
              arguments: {to: ref('wording_rules'), field: rule}
      - name: min_step
        description: What is added to the passage's age, or to the first of two, to give min_age. Empty for none.
      - name: max_step
        description: What is added to the passage's last age to give max_age. Empty for none.
  - name: wording_weights
    description: One row per feature of the sentence model, with what it adds to the log odds of each of three
      answers. benchmarks/make_flag_model.py makes it.
    config:
      column_types:
        { cue: varchar, place: varchar, word: varchar, is_about_hire: double, is_refused: double, is_only: double }
  - name: wording_classes
    description: One row per class of words that the sentence model weighs alike, so that a label teaches it them all.
    config:
      column_types: { class: varchar, words: varchar }
  - name: wording_terms
    description: Pieces that patterns use by name. A term may use those with a lower term_order.
    config:
      column_types: { term_order: integer, term: varchar, pattern: varchar }
