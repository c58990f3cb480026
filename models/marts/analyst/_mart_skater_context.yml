models:
  - name: mart_skater_context
    description: >
      One row for each season, game type and skater with 5v5 time, with the quality of his teammates
      and competition. Every metric is at 5v5.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, game_type, player_id]}}
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: player_id, data_type: integer, description: "{{ doc('player_id') }}"}
      - {name: player_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: position, data_type: varchar, description: "{{ doc('position') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('hockey_season_teams') }}"}
      - {name: games_played, data_type: integer, description: "{{ doc('hockey_games_played') }}"}
      - {name: games_without_shifts, data_type: integer, description: "{{ doc('hockey_games_without_shifts') }}"}
      - {name: toi_seconds, data_type: integer, description: "{{ doc('hockey_toi_seconds') }}"}
      - {name: xgf_pct, data_type: double, description: "{{ doc('hockey_xgf_pct') }}"}
      - {name: cf_pct, data_type: double, description: "{{ doc('hockey_cf_pct') }}"}
      - {name: toi_per_game, data_type: double, description: "5v5 seconds in each game that has shifts."}
      - {name: qot_xgf_pct, data_type: double, description: "Quality of teammates: their season 5v5 xG share, averaged over his time."}
      - {name: qoc_xgf_pct, data_type: double, description: "Quality of competition: opponents' season 5v5 xG share, averaged over his time."}
      - {name: qot_cf_pct, data_type: double, description: "Quality of teammates: their season 5v5 share of attempts, averaged over his time."}
      - {name: qoc_cf_pct, data_type: double, description: "Quality of competition: opponents' season 5v5 share of attempts, averaged over his time."}
      - {name: qot_toi_per_game, data_type: double, description: "Quality of teammates: their season 5v5 seconds per game, averaged over his time."}
      - {name: qoc_toi_per_game, data_type: double, description: "Quality of competition: opponents' season 5v5 seconds per game, averaged over his time."}
