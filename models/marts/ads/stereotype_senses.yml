models:
  - name: stereotype_senses
    description: 'One row per embedding and stereotype: its nearest words, and whether it is closer to a sense that
      is not meant.'
    data_tests:
      - grain:
          name: stereotype_senses_grain
          arguments:
            columns: [embedding, stereotype]
    columns:
      - name: embedding
        description: The name of the word vectors used.
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: sense_status
        description: ok, wrong_sense, or unchecked where seeds/senses.csv or the embedding lacks the words to tell.
      - name: other_sense
        description: The closest sense that is not meant.
      - name: meant_similarity
        description: The mean cosine with words of the sense that is meant.
      - name: other_similarity
        description: The same for the other sense.
      - name: nearest_words
        description: The ten nearest words, as in table_a3.
