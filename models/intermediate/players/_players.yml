exposures:
  - name: players_fit
    label: Player rating fits
    type: ml
    description: Fits RAPM, the skill layer and penalty rates on each pool of seasons, after its gate suites pass.
    owner: {name: rinkhouse}
    depends_on:
      - ref('int_season_pool')
      - ref('int_rapm_design')
      - ref('int_skill_design')
      - ref('int_skater_covariate')

models:
  - name: int_season_pool
    description: The seasons that each season's ratings pool.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, member_season]}}}]
  - name: int_rapm_design
    description: The rows that RAPM is fitted on.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, stint_number, is_home]}}}]
  - name: int_skill_design
    description: The rows that the skill layer is fitted on.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, event_id]}}}]
  - name: int_player_usage
    description: Each player's ice time, event counts and shot exposure.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, game_type, team, player_id, half, refit_date]}}}]
  - name: int_skater_covariate
    description: Each skater's usage and style in each sample of a pool's games.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, sample_name, player_id]}}}]
  - name: int_player_value_component
    description: Each player's value to each team, by component.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, team, player_id, component]}}}]
