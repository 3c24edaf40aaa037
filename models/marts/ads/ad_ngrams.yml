models:
  - name: ad_ngrams
    description: One row per n-gram in an ad, whether or not its words have vectors.
    data_tests:
      - grain:
          name: ad_ngrams_grain
          arguments:
            sampled_by: ngrams_of
            columns: [ad_id, ngram_size, position]
          config:
            tags: [whole_corpus]
            where: ngram_size = 3
      - holds:
          name: ad_ngrams_ranges
          arguments:
            sampled_by: ngrams_of
            conditions:
              - len(string_split(ngram, ' ')) = ngram_size
              - position >= 1
          config:
            tags: [whole_corpus]
            where: ngram_size = 3
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: ngram_size
        description: Words in the n-gram.
      - name: position
        description: The place of its first word among the ad's words, from 1, after stop words are dropped.
      - name: ngram
        description: The n-gram's words, folded to a-z, without stop words.
