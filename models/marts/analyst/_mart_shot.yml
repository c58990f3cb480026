models:
  - name: mart_shot
    description: >
      One row for each attempt outside shootouts, including blocked attempts, with names and xG.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, event_id]}}
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests:
          - relationships:
              arguments: {to: "ref('dim_game')", field: game_id}
      - {name: event_id, data_type: integer, description: "{{ doc('event_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: period, data_type: integer, description: "{{ doc('period') }}"}
      - {name: game_seconds, data_type: integer, description: "{{ doc('game_seconds') }}"}
      - {name: team, data_type: varchar, description: "{{ doc('team') }}"}
      - {name: opponent, data_type: varchar, description: "{{ doc('opponent') }}"}
      - {name: is_home, data_type: boolean, description: "{{ doc('is_home') }}"}
      - {name: shooter_id, data_type: integer, description: "The shooter's id."}
      - {name: shooter_name, data_type: varchar, description: "The shooter's name."}
      - {name: shooter_position, data_type: varchar, description: "The shooter's position in that game."}
      - {name: goalie_id, data_type: integer, description: "The id of the goalie in net. Null when the net was empty."}
      - {name: goalie_name, data_type: varchar, description: "The goalie's name."}
      - {name: strength, data_type: varchar, description: "`ev`, `pp`, `sh` or `en` (either net empty), from the shooting team's perspective."}
      - {name: strength_state, data_type: varchar, description: "The shooter's skaters against the opponent's, such as `5v4`."}
      - {name: is_5v5, data_type: boolean, description: "Whether the event was five on five with both goalies in."}
      - {name: score_diff, data_type: integer, description: "The shooting team's lead before the shot."}
      - {name: x, data_type: integer, description: "Feet from centre ice toward the attacked net, which is at 89. A blocked shot is where it was blocked."}
      - {name: "y", data_type: integer, description: "{{ doc('hockey_y') }}"}
      - {name: shot_distance, data_type: double, description: "Feet to the net."}
      - {name: shot_angle, data_type: double, description: "The angle in degrees from the rink's long axis, measured at the net."}
      - {name: shot_type, data_type: varchar, description: "Such as `wrist`. Blocked shots and a few goals have none."}
      - {name: is_rebound, data_type: boolean, description: "Whether the event closely followed another attempt."}
      - {name: is_rush, data_type: boolean, description: "Whether the event closely followed an event outside the offensive zone."}
      - {name: is_high_danger, data_type: boolean, description: "Whether its danger score is at least 3: 3 in the low slot, 2 in the rest of the home plate, 1 in the rest of the zone, plus 1 for a rebound or rush, minus 1 if blocked."}
      - {name: is_penalty_shot, data_type: boolean, description: "Whether the event was a penalty shot."}
      - {name: is_empty_net, data_type: boolean, description: "Whether the attacked net was empty."}
      - {name: is_blocked, data_type: boolean, description: "Whether the event was blocked."}
      - {name: is_on_goal, data_type: boolean, description: "Whether the box score counts it as a shot on goal."}
      - {name: is_goal, data_type: boolean, description: "Whether the event scored."}
      - {name: xg, data_type: double, description: "The probability of a goal. Null when blocked or not yet scored, and 0 for a goal carried into a resumed game."}
      - {name: xg_flurry, data_type: double, description: "xG times the probability that no earlier shot of its flurry scored."}
      - {name: attempt_weight, data_type: double, description: "The attempt's weight in score- and venue-adjusted Corsi and Fenwick. 1 outside 5v5."}
      - {name: xg_weight, data_type: double, description: "The multiplier of its xG in score- and venue-adjusted xG. 1 outside 5v5."}
