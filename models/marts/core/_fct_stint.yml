models:
  - name: fct_stint
    description: >
      One row for each interval with the same players on the ice and the same score, within one
      period. Games without shifts have none.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, stint_number]}}
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests:
          - relationships:
              arguments: {to: "ref('dim_game')", field: game_id}
      - {name: stint_number, data_type: integer, description: "The stint's index in the game, from 1."}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: period, data_type: integer, description: "{{ doc('period') }}"}
      - {name: start_seconds, data_type: integer, description: "The game second at which the stint began. A faceoff at that second belongs to it."}
      - {name: end_seconds, data_type: integer, description: "The game second at which the stint ended. A shot at that second belongs to it."}
      - {name: duration_seconds, data_type: integer, description: "The stint's duration."}
      - {name: home_skater_ids, data_type: "integer[]", description: "The home skaters on the ice, in order of id."}
      - {name: away_skater_ids, data_type: "integer[]", description: "The away skaters on the ice, in order of id."}
      - {name: home_goalie_id, data_type: integer, description: "{{ doc('hockey_home_goalie_id') }}"}
      - {name: away_goalie_id, data_type: integer, description: "{{ doc('hockey_away_goalie_id') }}"}
      - {name: home_skaters, data_type: integer, description: "The number of home skaters on the ice, from the shifts."}
      - {name: away_skaters, data_type: integer, description: "The number of away skaters on the ice, from the shifts."}
      - {name: home_net_empty, data_type: boolean, description: "{{ doc('hockey_home_net_empty') }}"}
      - {name: away_net_empty, data_type: boolean, description: "{{ doc('hockey_away_net_empty') }}"}
      - {name: strength_state, data_type: varchar, description: "Home skaters against away skaters, such as `5v4`. An extra attacker counts, so also check the empty-net columns."}
      - {name: home_goals_before, data_type: integer, description: "The home team's goals as the stint began."}
      - {name: away_goals_before, data_type: integer, description: "The away team's goals as the stint began."}
      - {name: faceoff_zone, data_type: varchar, description: "`O`, `N` or `D`, from the home team's perspective, of the faceoff that opened the stint. Null if it began on the fly."}
