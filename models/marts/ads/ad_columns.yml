models:
  - name: ad_columns
    description: One row per column of the ads file that was taken by its usual name, or that ads has beside its own.
    data_tests:
      - grain:
          name: ad_columns_grain
          arguments:
            columns: [column_name]
    columns:
      - name: column_name
        description: The file's name for it, in lower case and with underscores for spaces.
      - name: taken_as
        description: ad_id, title, employer or text, if the column was taken as that by its usual name.
      - name: name_in_ads
        description: Its name in ads, which differs only for `kind` and for a column that ads has already. Null for a
          part of the text.
      - name: data_type
        description: Its type in ads.
      - name: column_order
        description: Its place among these columns.
unit_tests:
  - name: a_columns_type_suits_every_batch
    model: ad_columns
    given:
      - input: ref('stg_ad_rows')
        format: sql
        rows: |
          select row_number, list({'column_name': name, 'data_type': kind, 'taken_as': null::varchar}) as file_columns
          from (
              values (1, 'pay', 'bigint'), (1, 'day', 'unknown'), (1, 'n_words', 'bigint'),
              (9, 'pay', 'double'), (9, 'day', 'date'), (9, 'n_words', 'varchar')
          ) as rows (row_number, name, kind)
          group by row_number
    expect:
      rows:
        - {name_in_ads: pay, data_type: double}
        - {name_in_ads: day, data_type: date}
        - {name_in_ads: file n_words, data_type: varchar}
