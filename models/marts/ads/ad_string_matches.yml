models:
  - name: ad_string_matches
    description: One row per ad and stereotype.
    data_tests:
      - grain:
          name: ad_string_matches_grain
          arguments:
            columns: [ad_id, stereotype]
      - holds:
          name: ad_string_matches_ranges
          arguments:
            conditions:
              - is_match is not null
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
        data_tests:
          - relationships:
              name: ad_string_matches_ad_id_in_ads
              arguments: {to: ref('ads'), field: ad_id}
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: is_match
        description: Whether the phrase's words stand one after another in the ad. Stop words count; punctuation
          and digits do not.
