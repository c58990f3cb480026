name: rinkhouse
profile: rinkhouse
require-dbt-version: [">=1.11.0", "<1.13.0"]

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  # `dbt build --select +model` must skip the tests that also read a model that it does not build.
  indirect_selection: buildable

on-run-start:
  - "{{ create_source_views() }}"

# Every model in the schema `main` is published.
models:
  rinkhouse:
    +materialized: table
    staging:
      +schema: staging
      +materialized: view
      nhl:
        +meta: {within_game: true}
        +post-hook: "{{ store_view_hash() }}"
    intermediate:
      +schema: intermediate
    # A partial build selects its marts by these tags.
    marts:
      core:
        +tags: [through_features, through_xg]
      xg:
        +tags: [through_xg]
      analyst:
        +tags: [through_xg]
      soccer:
        +tags: [soccer]

seeds:
  rinkhouse:
    +schema: seeds
