name: $project_name
profile: rinkhouse

flags:
  send_anonymous_usage_stats: false
  # `dbt build --select +model` must skip the tests that also read a model that it does not build.
  indirect_selection: buildable

# Models and seeds are published unless you give them a custom schema.
