models:
  - name: employer_rankings
    description: One row per employer, in the order in which to read their ads. It ranks by the low end of each
      interval, so a few ads count for less than many. Repeated wording counts once.
    data_tests:
      - grain:
          name: employer_rankings_grain
          arguments:
            columns: [employer]
      - holds:
          name: employer_rankings_ranges
          arguments:
            conditions:
              - flagged_share_low between 0 and flagged_share_high
              - flagged_share_high <= 1
    columns:
      - name: employer_rank
        description: 1 for the employer to read first.
      - name: employer
        description: Its name. Names that differ only in case are one employer.
      - name: n_ads
        description: Its ads.
      - name: n_distinct_ads
        description: Those with different texts.
      - name: n_explicit_ads
        description: Ads that bring an explicit passage that its earlier ads do not have.
      - name: n_flagged_ads
        description: The same for explicit or coded passages.
      - name: explicit_share_low
        description: The lower end of the 95% Wilson interval for n_explicit_ads over n_distinct_ads.
      - name: flagged_share_low
        description: The same for n_flagged_ads.
      - name: flagged_share_high
        description: The upper end of that interval.
      - name: wording_score
        description: The mean over its distinct ads, as in ad_rankings.
      - name: wording_score_low
        description: The lower end of its 95% interval, from the SD of all ads.
unit_tests:
  - name: few_ads_rank_less_surely_than_many
    model: employer_rankings
    description: Both employers have a third of their ads flagged, once copies are set aside.
    given:
      - input: ref('ad_rankings')
        format: sql
        rows: |
          select
              if(n < 3, 'Small', 'Large') as employer, n < 303 as is_first_copy, (n % 3 = 0 and n < 303)::integer as n_new_explicit,
              0 as n_new_coded, 0.0 as wording_score
          from range(400) as numbers (n)
    expect:
      rows:
        - {employer_rank: 1, employer: Large, n_ads: 397, n_distinct_ads: 300, flagged_share_low: 0.2824}
        - {employer_rank: 2, employer: Small, n_ads: 3, n_distinct_ads: 3, flagged_share_low: 0.0615}
