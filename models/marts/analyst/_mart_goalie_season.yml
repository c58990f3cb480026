models:
  - name: mart_goalie_season
    description: >
      One row for each season, game type, goalie and strength, summed over his teams.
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
