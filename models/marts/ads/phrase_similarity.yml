models:
  - name: phrase_similarity
    description: A stored macro. phrase_similarity('able lift lbs', 'physically able') is the cosine between two
      phrases, on the baseline embedding unless a third argument names another. Null if a word has no vector.
