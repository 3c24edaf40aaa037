models:
  - name: int_text_paper_experience
    description: One row per text that holds "experience", coded by the paper's rule within its sentence and 10
      words either way.
  - name: int_text_string_matches
    description: One row per text and stereotype whose phrase it holds word for word. Stop words count; numbers
      do not.
unit_tests:
  - name: the_papers_experience_rule
    model: int_text_paper_experience
    description: A bar in a comment parts two sentences.
    given:
      - input: ref('stg_texts')
        format: sql
        rows: |
          select 1 as text_key, [1, 2] as token_ids, [1, 1] as sentences  -- no experience
          union all select 2 as text_key, [1, 2] as token_ids, [1, 2] as sentences  -- no | experience
          union all select 3 as text_key, [3, 4, 6, 2] as token_ids, [1, 1, 1, 1] as sentences  -- 2 years of experience
          union all select 4 as text_key, [3, 4, 5, 4, 2] as token_ids, [1, 1, 1, 1, 1] as sentences  -- 2 years 5 years experience
          union all select 5 as text_key, [2, 3, 7, 4] as token_ids, [1, 1, 1, 1] as sentences  -- experience 2 pay years
          union all select 6 as text_key, [8, 2] as token_ids, [1, 1] as sentences  -- customer experience
          union all select 7 as text_key, [7] as token_ids, [1] as sentences  -- pay
      - input: ref('stg_vocabulary')
        format: sql
        rows: |
          select unnest(tokens) as token, generate_subscripts(tokens, 1) as token_id
          from (select ['no', 'experience', '2', 'years', '5', 'of', 'pay', 'customer'] as tokens)
      - input: ref('number_words')
        rows:
          - {word: two, number: 2}
    expect:
      rows:
        - {text_key: 1, paper_no_experience: true, paper_low_experience: false}
        - {text_key: 2, paper_no_experience: false, paper_low_experience: false}
        - {text_key: 3, paper_no_experience: false, paper_low_experience: true}
        - {text_key: 4, paper_no_experience: false, paper_low_experience: false}
        - {text_key: 5, paper_no_experience: false, paper_low_experience: false}
        - {text_key: 6, paper_no_experience: true, paper_low_experience: false}
  - name: string_matches_keep_stop_words_and_skip_numbers
    model: int_text_string_matches
    description: Only the first two texts hold "ability to learn".
    given:
      - input: ref('stg_texts')
        format: sql
        rows: |
          select 1 as text_key, [0, 5, 8] as token_ids  -- ability to learn
          union all select 2 as text_key, [0, 5, 14, 8] as token_ids  -- ability to 2 learn
          union all select 3 as text_key, [0, 8] as token_ids  -- ability learn
          union all select 4 as text_key, [8, 0, 5] as token_ids  -- learn ability to
      - input: ref('stg_vocabulary')
        format: sql
        rows: |
          select unnest(['ability', 'to', 'learn', '2']) as token, unnest([0, 5, 8, 14]) as token_id
      - input: ref('stg_stereotypes')
        format: sql
        rows: |
          select 1 as stereotype_id, ['ability', 'to', 'learn'] as all_words
    expect:
      rows:
        - {text_key: 1}
        - {text_key: 2}
