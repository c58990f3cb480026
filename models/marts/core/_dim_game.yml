models:
  - name: dim_game
    description: >
      One row for each finished regular-season or playoff game.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id]}}
    columns:
      - {name: game_id, data_type: bigint, description: "{{ doc('game_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: start_time_utc, data_type: timestamp, description: "{{ doc('start_time_utc') }}"}
      - {name: venue, data_type: varchar, description: "The arena."}
      - {name: home_team, data_type: varchar, description: "{{ doc('home_team') }}"}
      - {name: away_team, data_type: varchar, description: "{{ doc('away_team') }}"}
      - {name: home_team_name, data_type: varchar, description: "The home team's name."}
      - {name: away_team_name, data_type: varchar, description: "The away team's name."}
      - {name: home_score, data_type: integer, description: "The home team's final score, with one goal for winning a shootout."}
      - {name: away_score, data_type: integer, description: "The away team's final score, with one goal for winning a shootout."}
      - {name: home_shots_on_goal, data_type: integer, description: "The home team's shots on goal, from the game header."}
      - {name: away_shots_on_goal, data_type: integer, description: "The away team's shots on goal, from the game header."}
      - {name: last_period_type, data_type: varchar, description: "{{ doc('hockey_last_period_type') }}"}
      - {name: home_won, data_type: boolean, description: "Whether the home team won, including in overtime or a shootout."}
      - {name: length_seconds, data_type: integer, description: "Seconds played, overtime included."}
      - {name: has_shifts, data_type: boolean, description: "Whether shifts cover the game for both teams. Without them it has no stints or on-ice statistics."}
      - {name: shift_source, data_type: varchar, description: "`chart` for the shift chart, `report` for the HTML time-on-ice reports, null for neither."}
