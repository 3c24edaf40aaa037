name: agelens
version: "0.1.0"
profile: agelens
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]
clean-targets: [target, logs]
query-comment: null

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true
  indirect_selection: cautious

vars:
  demand_threshold: 0.45 # an ad asks for a quality from this probability up

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

# What is tagged `agelens` never replaces a table of the user's, and is dropped when it is out of date.
seeds:
  agelens:
    +schema: seeds
    +tags: agelens
    +full_refresh: true
    +persist_docs: { relation: true }
    +post-hook: "{{ record_build() }}"

models:
  +post-hook: "{{ record_build() }}"
  agelens:
    load:
      +schema: internal
      +tags: agelens
      +persist_docs: { relation: true }
      +meta:
        study: "{{ var('study', '') }}"
    staging: &internal
      +materialized: table
      +schema: internal
      +tags: agelens
      +persist_docs: { relation: true }
    intermediate: *internal
    marts:
      ads: &public
        +materialized: table
        +tags: agelens
        +persist_docs: { relation: true, columns: true }
      study: *public
      paper: *public
      report: *public
