name: agelens
version: "0.1.0"
profile: agelens
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

seeds:
  agelens:
    +schema: seeds
    +full_refresh: true
    +post-hook: "{{ record_key(this, model.checksum.checksum) }}"

models:
  agelens:
    load:
      +materialized: cached
      +schema: internal
      load_study:
        +meta:
          study: "{{ var('study', '') }}"
    staging:
      +materialized: cached
      +schema: internal
    intermediate:
      +materialized: cached
      +schema: internal
    marts:
      +materialized: cached
      +persist_docs: { relation: true, columns: true }
