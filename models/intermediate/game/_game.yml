models:
  - name: int_schedule
    description: Each scheduled game, and whether it is finished.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id]}}}]
  - name: int_game_player
    description: The players who dressed for each game, with name and handedness.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, player_id]}}}]
  - name: int_event
    description: Events in chronological order, with the score before each and the direction of attack.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, event_order]}}}]
  - name: int_shift
    description: Shifts in game seconds, with no overlap between the shifts of a player.
    data_tests:
      - unique_combination_of_columns:
          arguments: {key: [game_id, shift_source, player_id, start_seconds]}
          config: {where: is_usable}
  - name: int_penalty_box
    description: The active penalties and their end times after each call and goal.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, event_order]}}}]

  # Ephemeral models. The grain is tested on the table that reads each one.
  - {name: int_event_with_corrections, description: Events with corrections applied.}
  - {name: int_event_parsed, description: "One row per event, with its clock in seconds and its team."}
  - {name: int_event_order, description: "Events in chronological order, with the score before each."}
  - {name: int_event_direction, description: The direction in which the home team attacks at each event.}
  - {name: int_power_play, description: "Each power-play opportunity, as the league counts them."}
  - {name: int_event_strength_candidates, description: "Skater counts at each event from the situation code, the shifts and the penalties."}
  - {name: int_event_strength, description: "Skaters, empty nets and goalies at the start of each event."}
  - {name: int_event_lineup, description: "The skaters on the ice for each event, limited to its strength."}
  - {name: int_shift_timed, description: "Shifts in seconds of the period, with unparseable fields recovered."}
  - {name: int_lineup, description: The players on the ice between consecutive line changes.}
