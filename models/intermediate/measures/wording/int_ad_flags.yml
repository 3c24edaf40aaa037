models:
  - name: int_ad_flags
    description: One row per ad and passage of age wording, in its title or its text. ad_flags describes the columns.
