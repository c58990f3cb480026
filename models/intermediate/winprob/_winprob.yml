exposures:
  - name: winprob_fit
    type: ml
    description: The sidecar fits the win-probability models on earlier games and scores each state.
    owner: {name: rinkhouse}
    depends_on:
      - ref('winprob_stage')
      - ref('int_winprob_fit_game')
      - ref('int_winprob_fit_state')
      - ref('int_winprob_fit_exposure')
      - ref('int_winprob_fit_trailing_interval')
      - ref('int_winprob_fit_goalie_start')
      - ref('int_winprob_game_hash')

models:
  - name: int_winprob_attempt
    description: Attempts with a goalie in net, with an xG that does not depend on later games.
  - name: int_winprob_lineup
    description: The players dressed for each played game, or expected for each scheduled game.
  - name: int_winprob_running_total
    description: Running totals of a game after each attempt.
  - name: int_winprob_timeline
    description: Events and whole minutes in one sequence.
  - name: int_winprob_prediction
    description: Each model's home win probability at each whole minute, with the result.
  - name: int_winprob_player_game
    description: Each dressed player's totals in a game.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, player_id]}}}]
  - name: int_winprob_team_form
    description: A team's form and rest before each game, played or scheduled.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, is_home]}}}]
  - name: int_winprob_goalie
    description: Each dressed goalie's totals before the game, and his depth rank.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, is_home, depth_rank]}}}]
  - name: int_winprob_matchup
    description: Each game's features at the opening faceoff.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id]}}}]
  - name: int_winprob_state
    description: The state of a game at each whole minute, and before and after each event.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, moment]}}}]
  - name: int_winprob_exposure
    description: A team's seconds and goals by stage of the game and lead.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, side, stage_start_seconds, team_lead]}}}]
  - name: int_winprob_trailing_interval
    description: Each interval of trailing in the last ten minutes, with its first goalie pull.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, moment]}}}]
  - name: int_winprob_fit_game
    description: The games to fit and score, with their score partition and result.
  - name: int_winprob_fit_state
    description: Each game state with its game's pre-game features.
  - name: int_winprob_fit_exposure
    description: Each exposure row with its game's pre-game features.
  - name: int_winprob_fit_trailing_interval
    description: The game state at the start of each trailing interval.
  - name: int_winprob_fit_goalie_start
    description: Each team's starting goalie in each regular-season game.
  - name: int_winprob_game_hash
    description: Hashes of each game's states, exposure and trailing intervals, for the fit fingerprints.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id]}}}]
