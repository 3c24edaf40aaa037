models:
  - name: load_study
    description: One row per input of the study, with the key that decides what is rebuilt. It runs in every build.
  - name: load_ads
    description: One row per row of the ads file, cleaned and cut into tokens.
    config: { meta: { inputs: [ads] } }
  - name: load_applications
    description: One row per row of the applications file, typed, with its cell values and controls.
    config: { meta: { inputs: [applications] } }
  - name: load_stereotypes
    description: One row per stereotype, with its phrase cut into words.
    config: { meta: { inputs: [stereotypes] } }
  - name: load_file_vectors
    description: One row per entry of the study's vector files.
    config: { meta: { inputs: [vectors] } }
  - name: load_default_vectors
    description: One row per word of the default embedding. Empty when the study has vector files.
    config: { meta: { inputs: [vectors], reads_itself: true } }
  - name: load_embeddings
    description: One row per embedding. It stops the run if a stereotype's word has no vector.
    config: { meta: { inputs: [vectors] } }
  - name: load_deviations
    description: One row per way in which the study differs from its registered plan.
  - name: load_specifications
    description: One row per row of the specifications seed that this study can fit.
    config: { meta: { inputs: [ngram_sizes, vectors] } }
  - name: load_verdict_options
    description: One row, with the verdict's measure and whether it controls for an ad's length.
    config: { meta: { inputs: [verdict, plan] } }
  - name: load_demand_weights
    description: One row per weight of the demand model, built in or from the study's own file.
    config: { meta: { inputs: [demands] } }
  - name: load_review
    description: One row per flag_id with a decision or a note in the review file.
    config: { meta: { inputs: [review] } }
  - name: load_rules
    description: One row per house phrase, and per built-in rule that is switched off.
    config: { meta: { inputs: [rules] } }
  - name: load_earlier_flags
    description: One row per flagged passage of the run that this one is compared with.
    config: { meta: { inputs: [earlier_flags] } }
