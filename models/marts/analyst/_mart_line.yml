models:
  - name: mart_line
    description: >
      One row for each forward line or defence pair that a team used at 5v5 in a season and game
      type. It covers games with shifts.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, game_type, team, player_ids]}}
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('team') }}"}
      - {name: line_type, data_type: varchar, description: "`line` for three forwards, `pair` for two defenders."}
      - {name: player_names, data_type: varchar, description: "The players' names, in order of id."}
      - {name: player_ids, data_type: "integer[]", description: "The players' ids, ascending."}
      - {name: games_played, data_type: integer, description: "Games in which they were on the ice together."}
      - {name: toi_seconds, data_type: integer, description: "{{ doc('hockey_toi_seconds') }}"}
      - {name: cf, data_type: integer, description: "{{ doc('hockey_cf') }}"}
      - {name: ca, data_type: integer, description: "{{ doc('hockey_ca') }}"}
      - {name: gf, data_type: integer, description: "{{ doc('hockey_gf') }}"}
      - {name: ga, data_type: integer, description: "{{ doc('hockey_ga') }}"}
      - {name: xgf, data_type: double, description: "{{ doc('hockey_xgf') }}"}
      - {name: xga, data_type: double, description: "{{ doc('hockey_xga') }}"}
      - {name: cf_pct, data_type: double, description: "{{ doc('hockey_cf_pct') }}"}
      - {name: gf_pct, data_type: double, description: "{{ doc('hockey_gf_pct') }}"}
      - {name: xgf_pct, data_type: double, description: "{{ doc('hockey_xgf_pct') }}"}
      - {name: cf60, data_type: double, description: "{{ doc('hockey_cf60') }}"}
      - {name: ca60, data_type: double, description: "{{ doc('hockey_ca60') }}"}
      - {name: gf60, data_type: double, description: "{{ doc('hockey_gf60') }}"}
      - {name: ga60, data_type: double, description: "{{ doc('hockey_ga60') }}"}
      - {name: xgf60, data_type: double, description: "{{ doc('hockey_xgf60') }}"}
      - {name: xga60, data_type: double, description: "{{ doc('hockey_xga60') }}"}
