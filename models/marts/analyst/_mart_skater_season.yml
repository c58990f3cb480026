models:
  - name: mart_skater_season
    description: >
      One row for each season, game type, skater and strength, summed over his teams.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, game_type, player_id, strength]}}
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - name: player_id
        data_type: integer
        description: "{{ doc('player_id') }}"
        data_tests:
          - relationships:
              arguments: {to: "ref('dim_player')", field: player_id}
              # A player who is on no game's roster has no name, and is reported as `player_not_dressed`.
              config: {where: player_name is not null}
      - {name: player_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: position, data_type: varchar, description: "{{ doc('position') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('hockey_season_teams') }}"}
      - {name: strength, data_type: varchar, description: "{{ doc('strength') }}"}
      - {name: games_played, data_type: integer, description: "{{ doc('hockey_games_played') }}"}
      - {name: games_without_shifts, data_type: integer, description: "{{ doc('hockey_games_without_shifts') }}"}
      - {name: games_without_xg, data_type: integer, description: "{{ doc('hockey_games_without_xg') }}"}
      - {name: goals, data_type: integer, description: "{{ doc('hockey_goals') }}"}
      - {name: assists, data_type: integer, description: "{{ doc('hockey_assists') }}"}
      - {name: primary_assists, data_type: integer, description: "{{ doc('hockey_primary_assists') }}"}
      - {name: shots_on_goal, data_type: integer, description: "{{ doc('hockey_shots_on_goal') }}"}
      - {name: icf, data_type: integer, description: "{{ doc('hockey_icf') }}"}
      - {name: iff, data_type: integer, description: "{{ doc('hockey_iff') }}"}
      - {name: ihdcf, data_type: integer, description: "{{ doc('hockey_ihdcf') }}"}
      - {name: ixg, data_type: double, description: "{{ doc('hockey_ixg') }}"}
      - {name: ixg_flurry, data_type: double, description: "{{ doc('hockey_ixg_flurry') }}"}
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
      - {name: off_cf, data_type: integer, description: "{{ doc('hockey_off_cf') }}"}
      - {name: off_ca, data_type: integer, description: "{{ doc('hockey_off_ca') }}"}
      - {name: off_gf, data_type: integer, description: "{{ doc('hockey_off_gf') }}"}
      - {name: off_ga, data_type: integer, description: "{{ doc('hockey_off_ga') }}"}
      - {name: off_xgf, data_type: double, description: "{{ doc('hockey_off_xgf') }}"}
      - {name: off_xga, data_type: double, description: "{{ doc('hockey_off_xga') }}"}
      - {name: points, data_type: integer, description: "{{ doc('hockey_points') }}"}
      - {name: primary_points, data_type: integer, description: "{{ doc('hockey_primary_points') }}"}
      - {name: goals_above_expected, data_type: double, description: "{{ doc('hockey_goals_above_expected') }}"}
      - {name: shooting_pct, data_type: double, description: "{{ doc('hockey_shooting_pct') }}"}
      - {name: faceoff_pct, data_type: double, description: "{{ doc('hockey_faceoff_pct') }}"}
      - {name: goals60, data_type: double, description: "{{ doc('hockey_goals60') }}"}
      - {name: assists60, data_type: double, description: "{{ doc('hockey_assists60') }}"}
      - {name: points60, data_type: double, description: "{{ doc('hockey_points60') }}"}
      - {name: primary_points60, data_type: double, description: "{{ doc('hockey_primary_points60') }}"}
      - {name: shots_on_goal60, data_type: double, description: "{{ doc('hockey_shots_on_goal60') }}"}
      - {name: icf60, data_type: double, description: "{{ doc('hockey_icf60') }}"}
      - {name: ixg60, data_type: double, description: "{{ doc('hockey_ixg60') }}"}
      - {name: cf_pct_rel, data_type: double, description: "{{ doc('hockey_cf_pct_rel') }}"}
      - {name: gf_pct_rel, data_type: double, description: "{{ doc('hockey_gf_pct_rel') }}"}
      - {name: xgf_pct_rel, data_type: double, description: "{{ doc('hockey_xgf_pct_rel') }}"}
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
