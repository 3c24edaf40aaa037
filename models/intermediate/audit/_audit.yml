models:
  - name: int_house_flags
    description: One row per ad and passage that a house rule lists. ad_flags describes the columns.
