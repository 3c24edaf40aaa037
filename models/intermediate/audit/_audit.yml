models:
  - name: int_house_flags
    description: One row per ad and passage that a house rule lists. ad_flags describes the columns.
  - name: int_reposts
    description: One row per repost, with the earlier ad that it repeats.
  - name: int_original_ads
    description: One row per repost, with the ad at which its chain of reposts starts.
