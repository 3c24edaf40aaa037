agelens:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('AGELENS_WAREHOUSE', 'warehouse/agelens.duckdb') }}"
      threads: 1 # DuckDB gives each model every core
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('AGELENS_MEMORY_LIMIT', '1500MB') }}"
