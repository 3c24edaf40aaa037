models:
  - name: word_vectors
    description: One row per embedding and word of its whole lower-cased vocabulary.
    data_tests:
      - grain:
          name: word_vectors_grain
          arguments:
            columns: [embedding, word]
    columns:
      - name: embedding
        description: The name of the word vectors used.
      - name: word
        description: The word in lower case. A lower-case entry wins over cased ones.
      - name: vector
        description: A FLOAT list. Embeddings differ in length, so use list_cosine_similarity, or cast to FLOAT[n].
