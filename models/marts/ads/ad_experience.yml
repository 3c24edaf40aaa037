models:
  - name: ad_experience
    description: One row per ad, with what it says about experience.
    data_tests:
      - grain:
          name: ad_experience_grain
          arguments:
            columns: [ad_id]
      - holds:
          name: ad_experience_ranges
          arguments:
            conditions:
              - requirement is not null and has_cap is not null
              - requirement in ('none', 'low', 'high', 'unspecified', 'not_work', 'not_mentioned')
              - (requirement in ('low', 'high')) = (coalesce(max_years, min_years) is not null)
              - (requirement = 'high') = (coalesce(max_years, min_years) > 2)
              - min_years >= 0 and min_years <= max_years
              - (requirement = 'not_mentioned') = (quote is null)
              - start_offset >= 0 and length(quote) = end_offset - start_offset
      - holds:
          name: ad_experience_quote_is_at_its_offsets
          config:
            # Nearly every ad has a quote, and finding one means counting through its text.
            where: ad_id in (select ad_id from internal.stg_ads where row_number <= 5000)
          arguments:
            conditions:
              - >-
                quote is null or (ad_id, quote) in (
                select ad_id, coalesce(substring(text, start_offset + 1, end_offset - start_offset), '')
                from {{ ref('stg_ads') }} as ads inner join {{ ref('ad_experience') }} using (ad_id)
                where ads.row_number <= 5000)
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
        data_tests:
          - relationships:
              name: ad_experience_ad_id_in_ads
              arguments: {to: ref('ads'), field: ad_id}
      - name: requirement
        description: none (not needed), low (at most 2 years), high (a figure above 2 years), unspecified (wanted, with
          no amount), not_work (only other senses of the word) or not_mentioned, as in most ads that
          are not in English. Never null.
      - name: min_years
        description: The floor of the largest amount asked for, in years. Null when none is stated.
      - name: max_years
        description: The top of that amount's range, or its ceiling, in years. Null when none is stated.
      - name: has_cap
        description: Whether any sentence of the ad or its title sets a ceiling on the applicant's experience, such as
          "no more than 7 years", whatever a review decided. A plain range, a pay band or a pointer to another post is none.
      - name: quote
        description: The clause that decided `requirement`, exactly as the ad has it. Null when not_mentioned.
      - name: start_offset
        description: Where the quote starts in the ad's text, in code points from 0.
      - name: end_offset
        description: Where the quote ends, in code points from 0. The end is excluded.
      - name: paper_no_experience
        description: The paper's rule for an ad that needs no experience.
      - name: paper_low_experience
        description: The paper's rule for an ad that needs one or two years.
