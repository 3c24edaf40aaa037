seeds:
  - name: default_stereotypes
    description: The paper's 14 stereotypes. A study's `stereotypes` file replaces them.
  - name: stop_words
    description: NLTK's English list of 179, dropped before n-grams are formed.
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
        description: A statistic of ad_scores, which is used standardised, or string_match.
      - name: embedding
        description: baseline, or further for one specification on each other embedding.
      - name: experience_terms
        description: Dummies to add, each with its product with the experienced score.
