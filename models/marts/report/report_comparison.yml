models:
  - name: report_comparison
    description: One row per stereotype that has both a pooled verdict and a probit in Table 4, with why they differ if they do.
    columns:
      - name: stereotype_id
        description: As in `stereotypes`.
      - name: stereotype
        description: As in `stereotypes`.
      - name: phrase
        description: As in `stereotypes`.
      - name: finding
        description: As in `verdicts`.
      - name: n_cells
        description: Cells of Table 4 that have an estimate.
      - name: n_more
        description: Those with a starred positive one.
      - name: n_less
        description: Those with a starred negative one.
      - name: n_unreliable
        description: How many of the stars are in unreliable fits.
      - name: auc
        description: As in `measure_agreement`.
      - name: has_opposite_star
        description: Whether the verdict names it and a star has the other sign.
      - name: difference
        description: Null where they agree. Where the verdict names it, no_probit, only_the_demand or only_pooled.
          Where only Table 4 stars it, not_tested, only_the_score, only_unreliable or chance_or_popularity.
