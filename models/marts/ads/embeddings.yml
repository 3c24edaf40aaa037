models:
  - name: embeddings
    description: One row per embedding, with how much of the ads' wording it covers.
    data_tests:
      - grain:
          name: embeddings_grain
          arguments:
            columns: [embedding]
      - holds:
          name: embeddings_ranges
          arguments:
            conditions:
              - word_coverage between 0 and 1
              - trigram_coverage between 0 and 1
    columns:
      - name: embedding_id
        description: The embedding's place in the study file.
      - name: embedding
        description: The name of the word vectors used.
      - name: is_baseline
        description: True for the first embedding, which every specification uses unless it names another.
      - name: dimension
        description: Numbers in each vector.
      - name: n_words
        description: Words that have a vector.
      - name: source
        description: The vector file, or the model behind the default table.
      - name: sha256
        description: The digest of the file, or of the default table's recipe.
      - name: n_ads_scored
        description: Ads with 20 or more scored trigrams.
      - name: word_coverage
        description: The share of the ads' words, with repeats, that have a vector.
      - name: trigram_coverage
        description: The share of the ads' trigrams whose words all have a vector.
      - name: commonest_unknown_words
        description: Up to 25 words of the ads that have no vector, commonest first.
