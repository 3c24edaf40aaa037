models:
  - name: int_text_experience
    description: One row per text that mentions experience, coded by its strongest mention. Its columns are those of
      ad_experience, and its cases are in tests/python/test_experience.py, since its patterns come from a seed.
