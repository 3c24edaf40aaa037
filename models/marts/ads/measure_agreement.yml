models:
  - name: measure_agreement
    description: >
      One row per embedding and stereotype with a demand model: how well the paper's score, the 95th percentile of
      trigrams, follows the demand of its name on these ads.
    data_tests:
      - grain:
          name: measure_agreement_grain
          arguments:
            columns: [embedding, stereotype]
      - holds:
          name: measure_agreement_ranges
          arguments:
            conditions:
              - auc between 0 and 1
              - n_asked between 0 and n_ads
    columns:
      - name: embedding
        description: The embedding's name, as in `embeddings`.
      - name: stereotype
        description: The stereotype's key, as in `stereotypes`.
      - name: n_ads
        description: Ads that have both measures.
      - name: n_asked
        description: Those of them that ask for the quality.
      - name: auc
        description: >
          The chance that an ad that asks for the quality scores higher than one that does not. 0.5 is a coin's toss.
          Null unless there are ads of both kinds.
      - name: agreement
        description: good from 0.85, fair from 0.70, else poor. It is unknown with fewer than 10 ads of either kind.
