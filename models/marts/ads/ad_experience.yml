models:
  - name: ad_experience
    description: One row per ad, with what it says about experience.
    data_tests:
      - grain:
          name: ad_experience_grain
          arguments:
            columns: [ad_id]
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
        data_tests:
          - relationships:
              name: ad_experience_ad_id_in_ads
              arguments: {to: ref('ads'), field: ad_id}
      - name: paper_no_experience
        description: The paper's rule for an ad that needs no experience.
      - name: paper_low_experience
        description: The paper's rule for an ad that needs one or two years.
