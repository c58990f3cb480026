models:
  - name: mart_goalie_game
    description: >
      One row for each game, goalie who played, and strength. Strength is his own team's, so `sh` is
      the penalty kill, and `en` means that the other net was empty.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, player_id, strength]}}
    columns:
      - {name: game_id, data_type: bigint, description: "{{ doc('game_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: player_id, data_type: integer, description: "{{ doc('player_id') }}"}
      - {name: player_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: position, data_type: varchar, description: "{{ doc('position') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('team') }}"}
      - {name: opponent, data_type: varchar, description: "{{ doc('opponent') }}"}
      - {name: is_home, data_type: boolean, description: "{{ doc('is_home') }}"}
      - {name: strength, data_type: varchar, description: "{{ doc('strength') }}"}
      - {name: has_shifts, data_type: boolean, description: "{{ doc('hockey_has_shifts') }}"}
      - {name: has_xg, data_type: boolean, description: "{{ doc('hockey_has_xg') }}"}
      - {name: toi_seconds, data_type: integer, description: "{{ doc('hockey_toi_seconds') }}"}
      - {name: shots_against, data_type: integer, description: "{{ doc('hockey_shots_against') }}"}
      - {name: saves, data_type: integer, description: "{{ doc('hockey_saves') }}"}
      - {name: goals_against, data_type: integer, description: "{{ doc('hockey_goals_against') }}"}
      - {name: ca, data_type: integer, description: "{{ doc('hockey_ca') }}"}
      - {name: fa, data_type: integer, description: "{{ doc('hockey_fa') }}"}
      - {name: hd_shots_against, data_type: integer, description: "{{ doc('hockey_hd_shots_against') }}"}
      - {name: hd_goals_against, data_type: integer, description: "{{ doc('hockey_hd_goals_against') }}"}
      - {name: xga, data_type: double, description: "{{ doc('hockey_xga') }}"}
      - {name: xga_flurry, data_type: double, description: "{{ doc('hockey_xga_flurry') }}"}
      - {name: goals, data_type: integer, description: "{{ doc('hockey_goals') }}"}
      - {name: assists, data_type: integer, description: "{{ doc('hockey_assists') }}"}
      - {name: penalty_minutes, data_type: integer, description: "{{ doc('hockey_penalty_minutes') }}"}
      - {name: gsax, data_type: double, description: "{{ doc('hockey_gsax') }}"}
      - {name: save_pct, data_type: double, description: "{{ doc('hockey_save_pct') }}"}
      - {name: hd_save_pct, data_type: double, description: "{{ doc('hockey_hd_save_pct') }}"}
      - {name: goals_against60, data_type: double, description: "{{ doc('hockey_goals_against60') }}"}
      - {name: shots_against60, data_type: double, description: "{{ doc('hockey_shots_against60') }}"}
      - {name: xga60, data_type: double, description: "{{ doc('hockey_xga60') }}"}
      - {name: gsax60, data_type: double, description: "{{ doc('hockey_gsax60') }}"}
