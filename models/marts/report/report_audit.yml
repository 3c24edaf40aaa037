models:
  - name: report_audit
    description: "One row: the audit's counts. Flags are counted by flag_id, and only those that have a severity."
    columns:
      - name: n_reposts
        description: Ads that repost an earlier one.
      - name: n_without_employer
        description: Ads that name no employer, and so are not in `employer_rankings`.
      - name: n_flagged_without_employer
        description: Those of them with a flag that stands.
      - name: n_undecided
        description: Flags with no decision.
      - name: n_confirmed
        description: Flags that the review confirms.
      - name: n_dismissed
        description: Flags that it dismisses.
      - name: n_unmatched
        description: Ids in the review file that match no flag.
      - name: is_compared
        description: Whether the run was given `--since`. If not, the next three are null.
      - name: n_new
        description: Flags that are new and not dismissed.
      - name: n_continuing
        description: The same for flags in both runs.
      - name: n_gone
        description: The same for flags that are gone.
