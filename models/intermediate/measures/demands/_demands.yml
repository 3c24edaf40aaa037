models:
  - name: int_qualities
    description: One row per quality that demands are measured for, with its predicted sign and what to call it.
  - name: int_text_demands
    description: One row per text and quality that it has a cue for.
  - name: int_ad_demands
    description: One row per English ad and quality. It is `ad_demands` without the quote, and so reads no text.
    data_tests:
      - holds:
          name: int_ad_demands_have_a_quote
          arguments:
            conditions:
              - not is_asked or from_offset is not null
