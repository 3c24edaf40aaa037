models:
  - name: ngram_similarities
    description: One row per embedding, distinct scored n-gram and stereotype. It is computed when asked, and a
      filter on embedding, size or stereotype spares the work for the others.
    data_tests:
      - grain:
          name: ngram_similarities_grain
          arguments:
            sampled_by: similarities_of
            columns: [embedding, ngram, stereotype]
          config:
            tags: [whole_corpus]
            where: ngram_size = 3 and stereotype = (select min(stereotype) from internal.stg_stereotypes)
      - holds:
          name: ngram_similarities_ranges
          arguments:
            sampled_by: similarities_of
            conditions:
              - similarity between -1 and 1
              - similarity is not null
          config:
            tags: [whole_corpus]
            where: ngram_size = 3 and stereotype = (select min(stereotype) from internal.stg_stereotypes)
    columns:
      - name: embedding
        description: The name of the word vectors used.
      - name: ngram_size
        description: Words in the n-gram.
      - name: ngram
        description: The n-gram's words, folded to a-z, without stop words.
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: similarity
        description: The cosine between the summed vectors of the n-gram and of the stereotype's phrase.
      - name: n_occurrences
        description: Times that the n-gram stands in the ads.
