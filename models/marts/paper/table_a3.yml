models:
  - name: table_a3
    description: 'Table A3: the ten nearest words, one row per embedding, stereotype and word. A phrase''s own words
      do not count.'
    data_tests:
      - grain:
          name: table_a3_grain
          arguments:
            columns: [embedding, stereotype, word_rank]
    columns:
      - name: embedding
        description: The name of the word vectors used.
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: word_rank
        description: 1 for the nearest.
      - name: word
        description: A word of the embedding.
      - name: similarity
        description: Its cosine with the stereotype.
