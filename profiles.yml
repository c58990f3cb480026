rinkhouse:
  target: prod
  outputs:
    prod: &warehouse
      type: duckdb
      path: "{{ env_var('RINKHOUSE_HOME', '') or 'data' }}/warehouse.duckdb"
      threads: 2
      plugins:
        - module: rinkhouse.warehouse.plugin
    # A separate database for experiments on the same raw files and fits. It is never published.
    dev:
      <<: *warehouse
      path: "{{ env_var('RINKHOUSE_HOME', '') or 'data' }}/dev.duckdb"
