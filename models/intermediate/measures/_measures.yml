models:
  - name: int_similarity_measures
    description: One row per embedding, size and statistic, with its name as a measure.
  - name: int_ad_measures
    description: One row per ad, measure and term that the ad has a value for.
  - name: int_ad_wording
    description: One row per ad with applications, and term of the study's `wording` that it has a value for.
