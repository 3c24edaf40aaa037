models:
  - name: report_table_a3
    description: One row per embedding and stereotype, with its nearest words as Table A3 prints them.
    data_tests:
      - grain:
          name: report_table_a3_grain
          arguments:
            columns: [embedding_id, stereotype_id]
    columns:
      - name: embedding_id
        description: The embedding's place in `embeddings`.
      - name: embedding
        description: The embedding's name.
      - name: stereotype_id
        description: The stereotype's place in `stereotypes`.
      - name: phrase
        description: The stereotype's phrase.
      - name: words
        description: Each word with its cosine, nearest first.
