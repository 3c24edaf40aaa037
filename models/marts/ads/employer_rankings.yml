models:
  - name: employer_rankings
    description: One row per employer, in the order in which to read their ads. It ranks by has_pattern, severity
      and grave_share_low. An ad and its reposts count once. Dismissed flags and ads with no employer are left out.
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
        description: Those that are not reposts.
      - name: n_unread_ads
        description: Distinct ads without a flag that have no words or are not in English.
      - name: n_explicit_ads
        description: Distinct ads with an explicit flag, in the ad or in a repost of it.
      - name: n_flagged_ads
        description: The same for explicit or coded flags.
      - name: explicit_share_low
        description: The lower end of the 95% Wilson interval for n_explicit_ads over n_distinct_ads.
      - name: flagged_share_low
        description: The same for n_flagged_ads.
      - name: flagged_share_high
        description: The upper end of that interval, with n_unread_ads counted in.
      - name: wording_score
        description: The mean over its distinct ads, as in ad_rankings.
      - name: wording_score_low
        description: The lower end of its 95% interval, from the SD of all ads.
      - name: has_pattern
        description: Whether at least two distinct ads are flagged.
      - name: severity
        description: The gravest severity that two distinct ads reach. Without a pattern, that of the one flagged ad.
      - name: n_grave_ads
        description: Distinct ads with a flag of that severity or graver.
      - name: grave_share_low
        description: The lower end of the 95% Wilson interval for n_grave_ads over n_distinct_ads.
      - name: grave_share_high
        description: The upper end of that interval, with n_unread_ads counted in.
unit_tests:
  - name: one_ad_does_not_outrank_a_pattern
    model: employer_rankings
    description: Once has one grave ad, posted 97 times. Small and Large each have a third of their ads flagged.
      Small's other ads could not be read.
    given:
      - input: ref('stg_ads')
        format: sql
        rows: select n::varchar as ad_id, case when n < 6 then 'not_english' end as unread_because from range(403) as numbers (n)
      - input: ref('ad_rankings')
        format: sql
        rows: |
          select
              n::varchar as ad_id, case when n < 6 then 'Small' when n < 306 then 'Large' else 'Once' end as employer,
              least(n, 306)::varchar as original_id, case when n > 306 then '306' end as repost_of,
              case when n >= 306 then 1 when n % 3 = 0 then 2 end as severity,
              (severity is not null)::integer as n_explicit, 0.0 as wording_score
          from range(403) as numbers (n)
    expect:
      rows:
        - {employer_rank: 1, employer: Large, n_ads: 300, n_distinct_ads: 300, severity: 2, grave_share_low: 0.2824, grave_share_high: 0.3885}
        - {employer_rank: 2, employer: Small, n_ads: 6, n_distinct_ads: 6, severity: 2, grave_share_low: 0.0968, grave_share_high: 1}
        - {employer_rank: 3, employer: Once, n_ads: 97, n_distinct_ads: 1, severity: 1, grave_share_low: 0.2065, grave_share_high: 1}
