models:
  - name: mart_team_split
    description: >
      One row for each season, game type, team, strength, period and score state. Each of the last
      three has an `all`, so filter on all three.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, game_type, team, strength, period, score_state]}}
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('team') }}"}
      - {name: strength, data_type: varchar, description: "{{ doc('strength') }}"}
      - {name: period, data_type: varchar, description: "`1`, `2`, `3`, `OT` or `all`."}
      - {name: score_state, data_type: varchar, description: "`leading`, `tied`, `trailing` or `all`, before each event."}
      - {name: games_played, data_type: integer, description: "Games in which this state arose."}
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
