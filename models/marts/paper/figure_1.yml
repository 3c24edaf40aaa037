models:
  - name: figure_1
    description: 'Figure 1: callback rates, one row per pooled cell and group.'
    columns:
      - name: cell
        description: As in callback_rates.
      - name: applicant_group
        description: As in callback_rates.
      - name: is_reference
        description: As in callback_rates.
      - name: n
        description: As in callback_rates.
      - name: rate
        description: As in callback_rates.
      - name: ci_low
        description: The lower end of the 95% interval.
      - name: ci_high
        description: The upper end of the 95% interval.
      - name: is_simulated
        description: Whether the callbacks are simulated.
