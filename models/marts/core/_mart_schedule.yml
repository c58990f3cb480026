models:
  - name: mart_schedule
    description: >
      One row for each regular-season or playoff game on an imported schedule.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id]}}
    columns:
      - {name: game_id, data_type: bigint, description: "{{ doc('game_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: start_time_utc, data_type: timestamp, description: "{{ doc('start_time_utc') }}"}
      - {name: home_team, data_type: varchar, description: "{{ doc('home_team') }}"}
      - {name: away_team, data_type: varchar, description: "{{ doc('away_team') }}"}
      - {name: state, data_type: varchar, description: "`loaded`, `not loaded` though finished, `scheduled`, `to be decided` or `called off`."}
