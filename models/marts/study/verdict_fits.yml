models:
  - name: verdict_fits
    description: One row per cell of the verdict, with what its fit really used.
    data_tests:
      - grain:
          name: verdict_fits_grain
          arguments:
            columns: [cell]
    columns:
      - name: cell
        description: The values of the study's `cells`, joined with "/", or an arm, as in all/old. "all" is the headline.
      - name: cell_kind
        description: pooled, arm or cell.
      - name: n
        description: Informative ads, which called some applicants and not others. With one group an ad, those with the rarer outcome.
      - name: n_ads
        description: Ads in the fit.
      - name: n_applications
        description: Applications in the fit.
      - name: has_ad_effects
        description: False where no ad has applicants of two groups.
      - name: terms
        description: The terms that have a coefficient.
      - name: controls
        description: The controls that the fit used. "ad length" is the log of `ads.n_words`. `exclusions` has the others.
      - name: traits
        description: The controls that vary within 30 ads or more.
      - name: clustered_by
        description: What the errors are clustered by, such as "employer", or "employer, else ad" where some ads have none.
      - name: n_clusters
        description: How many clusters that makes.
      - name: index_sd
        description: One SD of the index, in the sum of its terms. For demands, a number of demands.
