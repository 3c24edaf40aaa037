models:
  - name: stg_ads
    description: 'One row per ad: the rows read, less those that repeat an earlier one.'
  - name: stg_applications
    description: One row per application, with its group and cell.
  - name: stg_embedding_sizes
    description: 'One row per embedding: its size, and which of the stereotypes'' words it knows.'
  - name: stg_texts
    description: One row per distinct text. The per-text models read the ads through this relation, or the next.
  - name: stg_texts_and_titles
    description: One row per distinct text and per distinct title, for a per-text model that reads both alike.
  - name: stg_vector_entries
    description: One row per entry of an embedding, used or not.
  - name: stg_vocabulary
    description: 'One row per distinct token of the ads: words, stop words and numbers.'
    data_tests:
      - grain:
          name: stg_vocabulary_grain
          arguments:
            columns: [token]
  - name: stg_stereotypes
    description: One row per stereotype, with its phrase cut into words.
  - name: stg_embeddings
    description: One row per embedding.
  - name: stg_deviations
    description: One row per way in which the study differs from its registered plan.
  - name: stg_specifications
    description: One row per row of the specifications seed that this study can fit.
  - name: stg_inputs
    description: One row per input of the study, with its settings.
  - name: stg_ad_rows
    description: One row per row of the ads file.
  - name: stg_ngram_sizes
    description: One row per size of n-gram that is scored.
  - name: stg_verdict_options
    description: One row, with the verdict's measure and whether it controls for an ad's length.
  - name: stg_options
    description: One row, with the settings of the placebo.
  - name: stg_storage
    description: One row, which says whether the n-gram models are tables.
  - name: stg_review
    description: One row per flag_id with a decision or a note in the review file.
  - name: stg_rules
    description: One row per house phrase, and per built-in rule that is switched off.
  - name: stg_earlier_flags
    description: One row per flagged passage of the run that this one is compared with.
  - name: stg_comparison
    description: One row, which says whether there is an earlier run to compare with.
  - name: stg_demand_weights
    description: One row per weight of the demand model.
