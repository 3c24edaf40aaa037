models:
  - name: unmatched_reviews
    description: One row per flag_id of the review file that no flag of this run has. The ad has gone, its sentence
      or the rule has changed, or the id is mistyped.
    columns:
      - name: flag_id
        description: As in the review file, in lower case.
      - name: decision
        description: confirmed or dismissed. Null for a row with only a note.
      - name: note
        description: The review file's note.
