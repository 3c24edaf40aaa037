seeds:
  - name: default_stereotypes
    description: The paper's 14 stereotypes. A study's `stereotypes` file replaces them.
  - name: stop_words
    description: NLTK's English list of 179, dropped before n-grams are formed.
  - name: usual_columns
    description: The names that job boards and scrapers give to the ads' columns. To support another export, add rows.
    columns:
      - name: name
        description: ad_id, title, employer or text.
      - name: file_column
        description: The export's name for it, in lower case and with underscores for spaces.
      - name: part
        description: With only_beside, parts are joined in order. Of two rows for one part, the first present is taken.
      - name: only_beside
        description: The row applies only if the file has one of these columns, and then wins over the others.
      - name: used_by
        description: The exports that use this name.
  - name: senses
    description: For phrases with several senses, words that stand for the one meant and for the others.
  - name: number_words
    description: Numbers that ads spell out.
  - name: specifications
    description: One row per specification. To add a robustness check, add a row.
    config:
      column_types: { ngram_size: integer, experience_terms: varchar }
    columns:
      - name: outcomes
        description: The outcomes to fit, with spaces between them.
      - name: statistic
        description: A statistic of ad_scores, which is used standardised, or the 0/1 measure string_match or demands.
      - name: embedding
        description: baseline, or further for one specification on each other embedding.
      - name: experience_terms
        description: Dummies to add, each with its product with the experienced score.
