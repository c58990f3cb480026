anchors:
  - &per_game [{unique_combination_of_columns: {arguments: {key: [game_id]}}}]
  - &per_shot [{unique_combination_of_columns: {arguments: {key: [game_id, event_id]}}}]
  - &per_player [{unique_combination_of_columns: {arguments: {key: [game_id, player_id]}}}]

# An ephemeral model is covered by the uniqueness test of the model that reads it.
models:
  - {name: int_shot_in_game, description: "The shot features that depend on one game only.", data_tests: *per_shot}
  - {name: int_game_rest, description: "Each team's days of rest.", data_tests: *per_game}
  - {name: int_rink_bias, description: "The rink's recording bias before each game.", data_tests: *per_game}
  - {name: int_game_revision, description: "The version of each game that a score belongs to.", data_tests: *per_game}
  - {name: int_on_ice_attempts, description: "Each skater's 5v5 results in a game.", data_tests: *per_player}
  - {name: int_on_ice_history, description: "Each skater's 5v5 results before a game.", data_tests: *per_player}
  - {name: int_shot_xg_serving, description: "The serving release's current scores.", data_tests: *per_shot}
  - {name: int_shot_sequence, description: "The events before each attempt."}
  - {name: int_shot_manpower, description: "How long the manpower at each attempt had lasted."}
  - {name: int_shot_on_ice, description: "The mean history of the skaters on each side of an attempt."}
  - {name: int_xg_evaluation_shot, description: "The evaluation shots, repeated for each strength rollup."}
  - {name: int_team_shot_5v5, description: "Each 5v5 attempt, once for each of the two teams."}
