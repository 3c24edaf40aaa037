agelens:
  target: local
  outputs:
    local:
      type: duckdb
      threads: 1 # DuckDB gives each model every core
      # The warehouse is attached, because only ATTACH sets the row group size. An ad's row is thousands of times larger
      # than DuckDB expects, so its default groups would take a gigabyte each, and be written twice.
      path: ":memory:"
      database: agelens
      attach:
        - path: "{{ env_var('AGELENS_WAREHOUSE', 'warehouse/agelens.duckdb') }}"
          alias: agelens
          options: { row_group_size: 8192, storage_version: "'v1.4.0'" } # which R's and DBeaver's DuckDB can open
      plugins:
        - module: agelens.build.plugin
      settings:
        search_path: agelens.main
      config_options:
        autoinstall_known_extensions: false
        fsync_mode: "{{ env_var('AGELENS_FSYNC', 'standard') }}"
        memory_limit: "{{ env_var('AGELENS_MEMORY_LIMIT', '1GB') }}"
        temp_directory: "{{ env_var('AGELENS_WAREHOUSE', 'warehouse/agelens.duckdb') }}.tmp"
