models:
  - name: int_similarity_measures
    description: One row per embedding, size and statistic, with its name as a measure.
  - name: int_measure_terms
    description: One row per measure of the ads' text that a verdict can rest on, and term.
  - name: int_similarity_values
    description: One row per ad, similarity measure and stereotype that the ad has a score for.
  - name: int_demands_values
    description: One row per ad and quality that is known to be asked for, or not.
  - name: int_ad_measures
    description: One row per ad, measure and term that the ad has a value for.
  - name: int_ad_wording
    description: One row per ad with applications, and term of the study's `wording` that it has a value for.
