models:
  - name: report_experience
    description: One row per experience requirement that any ad has.
    data_tests:
      - grain:
          name: report_experience_grain
          arguments:
            columns: [requirement]
    columns:
      - name: requirement
        description: The code, as in `ad_experience`, or unread for an ad that has no words or is not in English, and no mention.
      - name: n_ads
        description: Ads with that code.
unit_tests:
  - name: an_unread_ad_is_not_counted_as_silent
    model: report_experience
    given:
      - input: ref('stg_ads')
        format: sql
        rows: from (values ('a', null), ('b', 'not_english'), ('c', 'not_english')) as ads (ad_id, unread_because)
      - input: ref('ad_experience')
        format: sql
        rows: from (values ('a', 'not_mentioned'), ('b', 'not_mentioned'), ('c', 'low')) as ads (ad_id, requirement)
    expect:
      rows:
        - {requirement: not_mentioned, n_ads: 1}
        - {requirement: unread, n_ads: 1}
        - {requirement: low, n_ads: 1}
