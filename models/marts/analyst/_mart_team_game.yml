models:
  - name: mart_team_game
    description: >
      One row for each game, team and strength. Shootout goals count only in `score`.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, is_home, strength]}}
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests:
          - relationships:
              arguments: {to: "ref('dim_game')", field: game_id}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('team') }}"}
      - {name: opponent, data_type: varchar, description: "{{ doc('opponent') }}"}
      - {name: is_home, data_type: boolean, description: "{{ doc('is_home') }}"}
      - {name: score, data_type: integer, description: "The team's final score, with one goal for winning a shootout."}
      - {name: opponent_score, data_type: integer, description: "The opponent's final score."}
      - {name: last_period_type, data_type: varchar, description: "{{ doc('hockey_last_period_type') }}"}
      - {name: has_shifts, data_type: boolean, description: "{{ doc('hockey_has_shifts') }}"}
      - {name: has_xg, data_type: boolean, description: "{{ doc('hockey_has_xg') }}"}
      - {name: wins, data_type: integer, description: "{{ doc('hockey_wins') }}"}
      - {name: ot_losses, data_type: integer, description: "{{ doc('hockey_ot_losses') }}"}
      - {name: losses, data_type: integer, description: "{{ doc('hockey_losses') }}"}
      - {name: points, data_type: integer, description: "{{ doc('hockey_standings_points') }}"}
      - {name: pp_goals, data_type: integer, description: "{{ doc('hockey_pp_goals') }}"}
      - {name: pp_opportunities, data_type: integer, description: "{{ doc('hockey_pp_opportunities') }}"}
      - {name: pp_goals_against, data_type: integer, description: "{{ doc('hockey_pp_goals_against') }}"}
      - {name: times_shorthanded, data_type: integer, description: "{{ doc('hockey_times_shorthanded') }}"}
      - {name: strength, data_type: varchar, description: "{{ doc('strength') }}"}
      - {name: toi_seconds, data_type: integer, description: "{{ doc('hockey_toi_seconds') }}"}
      - {name: cf, data_type: integer, description: "{{ doc('hockey_cf') }}"}
      - {name: ca, data_type: integer, description: "{{ doc('hockey_ca') }}"}
      - {name: ff, data_type: integer, description: "{{ doc('hockey_ff') }}"}
      - {name: fa, data_type: integer, description: "{{ doc('hockey_fa') }}"}
      - {name: sf, data_type: integer, description: "{{ doc('hockey_sf') }}"}
      - {name: sa, data_type: integer, description: "{{ doc('hockey_sa') }}"}
      - {name: gf, data_type: integer, description: "{{ doc('hockey_gf') }}"}
      - {name: ga, data_type: integer, description: "{{ doc('hockey_ga') }}"}
      - {name: hdcf, data_type: integer, description: "{{ doc('hockey_hdcf') }}"}
      - {name: hdca, data_type: integer, description: "{{ doc('hockey_hdca') }}"}
      - {name: xgf, data_type: double, description: "{{ doc('hockey_xgf') }}"}
      - {name: xga, data_type: double, description: "{{ doc('hockey_xga') }}"}
      - {name: xgf_flurry, data_type: double, description: "{{ doc('hockey_xgf_flurry') }}"}
      - {name: xga_flurry, data_type: double, description: "{{ doc('hockey_xga_flurry') }}"}
      - {name: cf_adj, data_type: double, description: "{{ doc('hockey_cf_adj') }}"}
      - {name: ca_adj, data_type: double, description: "{{ doc('hockey_ca_adj') }}"}
      - {name: ff_adj, data_type: double, description: "{{ doc('hockey_ff_adj') }}"}
      - {name: fa_adj, data_type: double, description: "{{ doc('hockey_fa_adj') }}"}
      - {name: xgf_adj, data_type: double, description: "{{ doc('hockey_xgf_adj') }}"}
      - {name: xga_adj, data_type: double, description: "{{ doc('hockey_xga_adj') }}"}
      - {name: oz_starts, data_type: integer, description: "{{ doc('hockey_oz_starts') }}"}
      - {name: nz_starts, data_type: integer, description: "{{ doc('hockey_nz_starts') }}"}
      - {name: dz_starts, data_type: integer, description: "{{ doc('hockey_dz_starts') }}"}
      - {name: faceoffs_won, data_type: integer, description: "{{ doc('hockey_faceoffs_won') }}"}
      - {name: faceoffs_lost, data_type: integer, description: "{{ doc('hockey_faceoffs_lost') }}"}
      - {name: hits, data_type: integer, description: "{{ doc('hockey_hits') }}"}
      - {name: hits_taken, data_type: integer, description: "{{ doc('hockey_hits_taken') }}"}
      - {name: blocks, data_type: integer, description: "{{ doc('hockey_blocks') }}"}
      - {name: giveaways, data_type: integer, description: "{{ doc('hockey_giveaways') }}"}
      - {name: takeaways, data_type: integer, description: "{{ doc('hockey_takeaways') }}"}
      - {name: penalties_taken, data_type: integer, description: "{{ doc('hockey_penalties_taken') }}"}
      - {name: penalties_drawn, data_type: integer, description: "{{ doc('hockey_penalties_drawn') }}"}
      - {name: penalty_minutes, data_type: integer, description: "{{ doc('hockey_penalty_minutes') }}"}
      - {name: goals_above_expected, data_type: double, description: "{{ doc('hockey_goals_above_expected') }}"}
      - {name: gsax, data_type: double, description: "{{ doc('hockey_gsax') }}"}
      - {name: pp_pct, data_type: double, description: "{{ doc('hockey_pp_pct') }}"}
      - {name: pk_pct, data_type: double, description: "{{ doc('hockey_pk_pct') }}"}
      - {name: faceoff_pct, data_type: double, description: "{{ doc('hockey_faceoff_pct') }}"}
      - {name: cf_pct, data_type: double, description: "{{ doc('hockey_cf_pct') }}"}
      - {name: ff_pct, data_type: double, description: "{{ doc('hockey_ff_pct') }}"}
      - {name: sf_pct, data_type: double, description: "{{ doc('hockey_sf_pct') }}"}
      - {name: gf_pct, data_type: double, description: "{{ doc('hockey_gf_pct') }}"}
      - {name: hdcf_pct, data_type: double, description: "{{ doc('hockey_hdcf_pct') }}"}
      - {name: xgf_pct, data_type: double, description: "{{ doc('hockey_xgf_pct') }}"}
      - {name: xgf_flurry_pct, data_type: double, description: "{{ doc('hockey_xgf_flurry_pct') }}"}
      - {name: cf_adj_pct, data_type: double, description: "{{ doc('hockey_cf_adj_pct') }}"}
      - {name: ff_adj_pct, data_type: double, description: "{{ doc('hockey_ff_adj_pct') }}"}
      - {name: xgf_adj_pct, data_type: double, description: "{{ doc('hockey_xgf_adj_pct') }}"}
      - {name: cf60, data_type: double, description: "{{ doc('hockey_cf60') }}"}
      - {name: ca60, data_type: double, description: "{{ doc('hockey_ca60') }}"}
      - {name: ff60, data_type: double, description: "{{ doc('hockey_ff60') }}"}
      - {name: fa60, data_type: double, description: "{{ doc('hockey_fa60') }}"}
      - {name: sf60, data_type: double, description: "{{ doc('hockey_sf60') }}"}
      - {name: sa60, data_type: double, description: "{{ doc('hockey_sa60') }}"}
      - {name: gf60, data_type: double, description: "{{ doc('hockey_gf60') }}"}
      - {name: ga60, data_type: double, description: "{{ doc('hockey_ga60') }}"}
      - {name: xgf60, data_type: double, description: "{{ doc('hockey_xgf60') }}"}
      - {name: xga60, data_type: double, description: "{{ doc('hockey_xga60') }}"}
      - {name: on_ice_shooting_pct, data_type: double, description: "{{ doc('hockey_on_ice_shooting_pct') }}"}
      - {name: on_ice_save_pct, data_type: double, description: "{{ doc('hockey_on_ice_save_pct') }}"}
      - {name: pdo, data_type: double, description: "{{ doc('hockey_pdo') }}"}
      - {name: oz_start_pct, data_type: double, description: "{{ doc('hockey_oz_start_pct') }}"}
