models:
  - name: table_4
    description: 'Table 4 and Figure 6: the baseline probit, one row per cell and stereotype.'
    columns: &exhibit_columns
      - name: spec
        description: The specification, from seeds/specifications.csv.
      - name: outcome
        description: against_older (only the reference applicant was called), against_younger (only the other was)
          or within_ad.
      - name: cell
        description: The values of the study's `cells`, joined with "/". "all" stands for groups or cells that are
          pooled.
      - name: term
        description: A stereotype's key, or another regressor.
      - name: is_reliable
        description: As in estimates.
      - name: status
        description: As in estimates.
      - name: estimate
        description: As in estimates.
      - name: std_error
        description: As in estimates.
      - name: ci_low
        description: As in estimates.
      - name: ci_high
        description: As in estimates.
      - name: p_value
        description: As in estimates.
      - name: p_adjusted
        description: As in estimates.
      - name: stars
        description: As in estimates.
      - name: term_order
        description: The term's place in a table.
      - name: embedding
        description: The name of the word vectors used.
      - name: is_simulated
        description: Whether the callbacks are simulated.
      - name: registration
        description: registered or exploratory. Null if the study has no plan.
      - name: spec_label
        description: The specification's name in a table.
      - name: spec_order
        description: Its place there.
      - name: phrase
        description: The stereotype's words. Null for another regressor.
      - name: domain
        description: The stereotype's family, such as health, personality or skills.
      - name: predicted_sign
        description: 'Whether the literature predicts more discrimination with this wording: positive, negative
          or either.'
      - name: baseline_rate
        description: As in fits.
      - name: n
        description: As in fits.
      - name: pseudo_r2
        description: As in fits.
  - name: table_a2
    description: 'Table A2 and Figure 7: discrimination against younger applicants, one row per pooled cell and
      stereotype.'
    columns: *exhibit_columns
  - name: table_b1
    description: 'Tables and Figures B1: other n-gram sizes, one row per specification, cell and stereotype.'
    columns: *exhibit_columns
  - name: table_b2
    description: 'Tables and Figure B2: other statistics, one row per specification, cell and stereotype.'
    columns: *exhibit_columns
  - name: table_b3
    description: 'Tables B3: the coding of experience, one row per specification, cell and term about experience.'
    columns: *exhibit_columns
  - name: figure_8
    description: 'Figures 8: string matches and further embeddings, one row per specification, cell and stereotype.'
    columns: *exhibit_columns
