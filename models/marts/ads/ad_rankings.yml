models:
  - name: ad_rankings
    description: 'One row per ad, in reading order: the gravest flag that stands, then demands, then scores.
      A passage that an employer repeats is new in only one of its ads. Minimum ages and pro-older wording play
      no part.'
    data_tests:
      - grain:
          name: ad_rankings_grain
          arguments:
            columns: [ad_id]
      - holds:
          name: ad_rankings_ranges
          arguments:
            conditions:
              - n_new_explicit between 0 and n_explicit
              - n_new_coded between 0 and n_coded
              - (severity is not null) = (n_explicit + n_coded > 0)
              - (repost_of is null) = (original_id = ad_id)
    columns:
      - name: ad_rank
        description: 1 for the ad to read first.
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: title
        description: The job title, if the ads give one.
      - name: employer
        description: The employer's name, if the ads give one.
      - name: n_explicit
        description: Passages of explicit age wording. Here and below, dismissed flags are left out.
      - name: n_coded
        description: Passages of youth-coded wording.
      - name: n_new_explicit
        description: The explicit passages that no earlier ad of this employer has. Earlier is higher in the file.
      - name: n_new_coded
        description: The same for coded passages.
      - name: has_cap
        description: Whether a ceiling on experience has a flag that stands. It ranks only through that flag.
      - name: wording_score
        description: The ad's mean standardised score on the stereotypes that predict more discrimination, or on
          all if none does. Null for an ad without scores.
      - name: top_stereotype
        description: The one of those on which it scores highest.
      - name: is_first_copy
        description: False if an earlier ad of this employer has the same text.
      - name: severity
        description: That of its gravest flag that stands, from 1 (the gravest) to 5. Null if it has none.
      - name: n_demands
        description: The qualities that it asks for, of those that predict more discrimination. Null if the ad was not read.
      - name: repost_of
        description: An earlier ad of its employer that has nine tenths of this one's trigrams. Null if none was found.
      - name: original_id
        description: The ad at which its chain of reposts starts. For an ad that is no repost, its own id.
