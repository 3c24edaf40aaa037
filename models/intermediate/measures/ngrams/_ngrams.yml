models:
  - name: int_scorings
    description: One row per embedding and size of n-gram, one of which is the baseline.
  - name: int_baseline_statistics
    description: The baseline's rows of int_text_statistics.
  - name: int_featured_stereotypes
    description: The three stereotypes that the paper's descriptive figures show. A study without them shows its
      first ones.
  - name: int_score_moments
    description: 'One row per embedding, size and stereotype: each statistic''s mean and sample SD over all ads
      that have it. Rounding hides the order in which threads added them up, so that two builds give the same bytes.'
  - name: int_scoring_shape
    description: 'One row: the sizes, stereotypes and dimensions that the scoring SQL is written out for.'
  - name: int_scoring_words
    description: One row per embedding and word of the ads that it knows, with the word's product with each stereotype.
  - name: int_stereotype_vectors
    description: 'One row per embedding and stereotype: the sum of the phrase''s word vectors, scaled to length
      1.'
  - name: int_text_statistics
    description: One row per text with a scored n-gram, embedding, size and stereotype. The variance and the percentiles
      need 20 scored n-grams, and are null below that.
  - name: int_word_coverage
    description: 'One row per embedding: the share of the ads'' words that it knows, and the commonest that it does
      not.'
unit_tests:
  - name: cosines_and_percentiles_on_paper
    model: int_text_statistics
    description: Words 1 and 2 are the two axes, and the stereotype is the first. Text 1 has 19 bigrams at cosine
      1 and one at 0.7071, so its mean is 0.9854. Text 2 has one scored bigram, since word 9 is unknown. Text 3
      cancels out, and text 4 is not English.
    overrides:
      macros:
        scoring_shape:
          sizes: [2]
          stereotypes: [1]
          embeddings:
            - {id: 1, dimension: 2}
    given:
      - input: ref('stg_texts')
        format: sql
        rows: |
          select 1 as text_key, list_resize([1], 20, 1) || [2] as word_ids, true as is_english
          union all select 2, [2, 2, 9, 1], true
          union all select 3, [1, 3], true
          union all select 4, [1, 1], false
      - input: ref('int_scoring_words')
        format: sql
        rows: |
          select 1 as embedding_id, 1::float as squared_length, word_id, vector::float[] as vector, [vector[1]]::float[] as projections
          from (values (1, [1, 0]), (2, [0, 1]), (3, [-1, 0])) as rows (word_id, vector)
      - input: ref('int_scoring_shape')
        rows: []
    expect:
      rows:
        - {text_key: 1, n_ngrams: 20, mean: 0.98535534, p50: 1, max: 1}
        - {text_key: 2, n_ngrams: 1, mean: 0, p50: null, max: 0}
