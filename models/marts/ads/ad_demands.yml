models:
  - name: ad_demands
    description: >
      One row per English ad and stereotype that has a demand model: whether the ad asks for that quality of the person
      hired. A demand describes an ad, and is no legal finding.
    data_tests:
      - grain:
          name: ad_demands_grain
          arguments:
            columns: [ad_id, stereotype]
      - holds:
          name: ad_demands_ranges
          arguments:
            conditions:
              - probability between 0 and 1
    columns:
      - name: ad_id
        description: The ad's identifier, as in `ads`.
      - name: stereotype
        description: The quality's key, as in `stereotypes` or in the study's own demand model.
      - name: probability
        description: The probability that the ad asks for it, which is that of its likeliest sentence. Null for an ad with no words.
      - name: is_asked
        description: Whether the probability reaches the project's `demand_threshold`.
      - name: quote
        description: >
          The likeliest sentence, or at most 400 characters around its cue. Null where no word of the ad points to the quality.
      - name: start_offset
        description: Where the quote starts in `ads.text`, in code points from 0.
      - name: end_offset
        description: Where it ends, itself excluded.
