models:
  - name: int_soccer_team_name
    description: Which team each spelling meant on each date on which it was used.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [spelling, date]}}}]

  - name: int_soccer_team_match
    description: One row per team and match. `venue` is 1 at home, -1 away and 0 on neutral ground.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [date, team_key, opponent_key]}}}]

  - name: int_soccer_record
    description: The current rows that name a player, with their team resolved.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [record_id]}}}]

  - name: int_soccer_squad
    description: Each squad player, with his tournament's first day as `cutoff`.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key]}}}]

  - name: int_soccer_fixture
    description: Each tournament's matches from each side, with inferred groups.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [edition, team_key, match_number]}}}]

  - name: int_soccer_name_match
    description: For each tournament, the squad player that a record is about, or why there is none.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [edition, record_id]}}}]

  - name: int_soccer_team_history
    description: For each tournament, the results of the twenty years before it.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [edition, team_key, matches_ago]}}}]

  - name: int_soccer_player_history
    description: Each squad player's caps and goals before his tournament.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key]}}}]

  - name: int_soccer_record_before_cutoff
    description: For each tournament, the rows of the optional files that are dated before it.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [edition, record_id]}}}]

  - name: int_soccer_player_timeline
    description: A squad player's share of his team's recent matches, where the inputs determine it.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key]}}}]

  - name: int_soccer_player_role
    description: Whether a squad player is predicted to start, or started recent matches.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key]}}}]

  - name: int_soccer_player_optional_input
    description: Each squad player's timeline, predicted role, xG and injury before his tournament.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key]}}}]

  - name: int_soccer_player_feature
    description: The features of each squad player, as of the day before his tournament.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key]}}}]

  - name: int_soccer_player_outcome
    description: Each squad player's start, minutes and goals in each match of his tournament.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key, date, opponent_key]}}}]

  - name: int_soccer_backtest_label
    description: Whether each player scored, by match and by finished tournament.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [level, player_key, last_date, opponent_key]}}}]

  - name: int_soccer_start_probability_source
    description: The source of each start probability, and the player's availability after injury.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [purpose, source, player_key, date, opponent_key]}}}]

  - name: int_soccer_record_revision
    description: The union of goals, appearances, line-ups, injuries, timelines and xG, in every revision.
    config: {materialized: view}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [revision, row_in_file]}}}]

  - name: int_soccer_fixture_feature
    description: The team-level features of each tournament match, one row per team.
    config: {materialized: view}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [edition, team_key, date, opponent_key]}}}]

  - name: int_soccer_player_training
    description: Each squad player's features, with the outcome of each match of the tournament.
    config: {materialized: view}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [player_key, date, opponent_key]}}}]
