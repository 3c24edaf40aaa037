models:
  - name: ad_flags
    description: One row per ad and passage of age wording. A flag is not a legal finding, and an ad without one is
      not thereby compliant.
    data_tests:
      - grain:
          name: ad_flags_grain
          arguments:
            columns: [ad_id, field, start_offset, rule]
      - holds:
          name: ad_flags_ranges
          arguments:
            conditions:
              - kind in ('explicit', 'coded', 'lawful_minimum', 'favours_older')
              - start_offset >= 0 and end_offset > start_offset
              - length(quote) = end_offset - start_offset
              - counts_against = (kind in ('explicit', 'coded') and decision is distinct from 'dismissed')
              - (kind in ('explicit', 'coded')) = (severity is not null) and severity between 1 and 5
              - contains(sentence, quote) and min_age <= max_age
              - quote is not null and reason is not null and source is not null and rewording is not null
      - holds:
          name: ad_flags_quote_is_the_text_at_its_offsets
          arguments:
            conditions:
              - >-
                quote = (select (case ad_flags.field when 'title' then title else text end)
                [ad_flags.start_offset + 1:ad_flags.end_offset] from {{ ref('ads') }} as quoted
                where quoted.ad_id = ad_flags.ad_id)
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
        data_tests:
          - relationships:
              name: ad_flags_ad_id_in_ads
              arguments: {to: ref('ads'), field: ad_id}
      - name: field
        description: Where the passage stands, title or text.
      - name: kind
        description: explicit (an age ceiling or a stand-in for youth), coded (youth-coded, with no age term),
          lawful_minimum (a floor only, from 16 to 25) or favours_older.
      - name: rule
        description: The rule that matched, as in the seed `wording_rules`, or a house rule.
      - name: severity
        description: 1 (an age limit), 2 (a word for youth), 3 (open only to students or recent graduates, or a ceiling
          on experience), 4 (students or graduates are invited) or 5 (coded wording). Null if it does not count against the ad.
      - name: quote
        description: The passage, exactly as it stands in its field. No two overlap.
      - name: start_offset
        description: Where the passage starts in `ads.title` or `ads.text`, in code points from 0.
      - name: end_offset
        description: Where the passage ends. The code point at this offset is not part of it.
      - name: sentence
        description: The sentence that holds the passage. Of a very long one, the part around the passage.
      - name: min_age
        description: The lowest age that the passage lets in. Null if it states none.
      - name: max_age
        description: The highest age that the passage lets in, so "under 30" gives 29. Null if it states none.
      - name: reason
        description: Why the rule flags such wording.
      - name: source
        description: The regulation that names such wording, or a note that the rule is this project's own.
      - name: rewording
        description: A neutral way to say it.
      - name: counts_against
        description: True for explicit and coded, unless dismissed. Minimum ages and wording that favours older people
          never count against an ad.
      - name: flag_id
        description: A digest of the rule, the sentence's words and the employer, or the ad's id where there is no employer.
          An employer's ads with the same sentence share it.
      - name: decision
        description: confirmed or dismissed, from the review file. Null if the flag has not been decided.
      - name: note
        description: The review file's note.
