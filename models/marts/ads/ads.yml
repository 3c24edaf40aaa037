models:
  - name: ads
    description: One row per ad read, scored or not. The file's other columns follow these, as ad_columns lists them.
    data_tests:
      - grain:
          name: ads_grain
          arguments:
            columns: [ad_id]
      - holds:
          name: ads_ranges
          arguments:
            conditions:
              - n_words >= 0
              - text is not null
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: title
        description: The job title, if the ads give one.
      - name: employer
        description: The employer's name, if the ads give one.
      - name: occupation
        description: The occupation, if the ads give one.
      - name: text
        description: The readable text after markup and mojibake are removed, in its own case. Offsets count its
          code points from 0.
      - name: n_words
        description: Words left once stop words are dropped.
      - name: row_number
        description: The ad's row in its file.
      - name: other_columns
        description: 'The file''s other columns, as a map of text: other_columns[''city''].'
