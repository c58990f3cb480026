models:
  - name: mart_wowy
    description: >
      With or without you: one row for each skater and each teammate he shared 5v5 ice with, by
      season, game type and team. Unprefixed columns cover their time together. Each pair appears in
      both orders.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, game_type, team, player_id, teammate_id]}}
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('team') }}"}
      - {name: player_id, data_type: integer, description: "{{ doc('player_id') }}"}
      - {name: player_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: position, data_type: varchar, description: "{{ doc('position') }}"}
      - {name: teammate_id, data_type: integer, description: "The teammate's id."}
      - {name: teammate_name, data_type: varchar, description: "The teammate's name."}
      - {name: teammate_position, data_type: varchar, description: "The teammate's position."}
      - {name: toi_seconds, data_type: integer, description: "{{ doc('hockey_toi_seconds') }}"}
      - {name: player_apart_toi_seconds, data_type: integer, description: "The player's time without the teammate."}
      - {name: teammate_apart_toi_seconds, data_type: integer, description: "The teammate's time without the player."}
      - {name: cf, data_type: integer, description: "{{ doc('hockey_cf') }}"}
      - {name: player_apart_cf, data_type: integer, description: "Attempts for with the player on and the teammate off."}
      - {name: teammate_apart_cf, data_type: integer, description: "Attempts for with the teammate on and the player off."}
      - {name: ca, data_type: integer, description: "{{ doc('hockey_ca') }}"}
      - {name: player_apart_ca, data_type: integer, description: "Attempts against with the player on and the teammate off."}
      - {name: teammate_apart_ca, data_type: integer, description: "Attempts against with the teammate on and the player off."}
      - {name: gf, data_type: integer, description: "{{ doc('hockey_gf') }}"}
      - {name: player_apart_gf, data_type: integer, description: "Goals for with the player on and the teammate off."}
      - {name: teammate_apart_gf, data_type: integer, description: "Goals for with the teammate on and the player off."}
      - {name: ga, data_type: integer, description: "{{ doc('hockey_ga') }}"}
      - {name: player_apart_ga, data_type: integer, description: "Goals against with the player on and the teammate off."}
      - {name: teammate_apart_ga, data_type: integer, description: "Goals against with the teammate on and the player off."}
      - {name: xgf, data_type: double, description: "{{ doc('hockey_xgf') }}"}
      - {name: player_apart_xgf, data_type: double, description: "Expected goals for with the player on and the teammate off."}
      - {name: teammate_apart_xgf, data_type: double, description: "Expected goals for with the teammate on and the player off."}
      - {name: xga, data_type: double, description: "{{ doc('hockey_xga') }}"}
      - {name: player_apart_xga, data_type: double, description: "Expected goals against with the player on and the teammate off."}
      - {name: teammate_apart_xga, data_type: double, description: "Expected goals against with the teammate on and the player off."}
      - {name: cf_pct, data_type: double, description: "{{ doc('hockey_cf_pct') }}"}
      - {name: gf_pct, data_type: double, description: "{{ doc('hockey_gf_pct') }}"}
      - {name: xgf_pct, data_type: double, description: "{{ doc('hockey_xgf_pct') }}"}
      - {name: player_apart_cf_pct, data_type: double, description: "Share of attempts with the player on and the teammate off."}
      - {name: player_apart_gf_pct, data_type: double, description: "Share of goals with the player on and the teammate off."}
      - {name: player_apart_xgf_pct, data_type: double, description: "Share of expected goals with the player on and the teammate off."}
      - {name: teammate_apart_cf_pct, data_type: double, description: "Share of attempts with the teammate on and the player off."}
      - {name: teammate_apart_gf_pct, data_type: double, description: "Share of goals with the teammate on and the player off."}
      - {name: teammate_apart_xgf_pct, data_type: double, description: "Share of expected goals with the teammate on and the player off."}
