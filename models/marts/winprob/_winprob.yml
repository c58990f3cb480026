models:
  - name: fct_win_probability
    description: >
      One row for each game and whole minute of regulation, from 0 (before the game) to 59. It depends only on
      earlier dates, the line-ups and starting goalies, and events strictly before that second.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, game_seconds]}}}]
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests: [{relationships: {arguments: {to: "ref('dim_game')", field: game_id}}}]
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_seconds, data_type: integer, description: "{{ doc('game_seconds') }}"}
      - {name: home_win_probability, data_type: double, description: "The home team's win probability, overtime and shootout included, by the default model."}
      - {name: away_win_probability, data_type: double, description: "{{ doc('winprob_away_probability') }}"}
      - {name: paper_probability, data_type: double, description: "The same probability from shot counts and a Beta prior on each goalie's save rate. A goalie with under ten starts has his team's prior."}
      - {name: paper_replacement_probability, data_type: double, description: "As paper_probability, but a goalie with under ten starts has a replacement-level prior."}
      - {name: score_clock_probability, data_type: double, description: "The same probability from the score, the clock and home ice alone."}

  - name: fct_event_win_probability
    description: One row for each event except shootout attempts, with the default model's probabilities before and after it.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, event_id]}}}]
    columns:
      - {name: game_id, data_type: bigint, description: "{{ doc('game_id') }}"}
      - {name: event_id, data_type: integer, description: "{{ doc('event_id') }}"}
      - {name: event_order, data_type: integer, description: "The event's position in the game, as in fct_event."}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: period, data_type: integer, description: "{{ doc('period') }}"}
      - {name: game_seconds, data_type: integer, description: "{{ doc('game_seconds') }}"}
      - {name: event_type, data_type: varchar, description: "The feed's name for the play, such as `goal` or `penalty`."}
      - {name: team, data_type: varchar, description: "The team that made the play. Null for a play of neither team."}
      - {name: is_home, data_type: boolean, description: "{{ doc('is_home') }}"}
      - {name: player_id, data_type: integer, description: "The shooter, penalized player, faceoff winner, hitter, or player with the giveaway or takeaway."}
      - {name: player_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: home_win_probability_before, data_type: double, description: "The home team's probability as the play began."}
      - {name: home_win_probability, data_type: double, description: "The home team's probability after the play. It is 0 or 1 once the game is over."}
      - {name: away_win_probability, data_type: double, description: "{{ doc('winprob_away_probability') }}"}
      - {name: win_probability_added, data_type: double, description: "The change in the probability of `team`. Null for a play of neither team."}
      - {name: goal_value, data_type: double, description: "What a goal by `team` would have added to its probability as the play began."}
      - {name: leverage, data_type: double, description: "The win probability gap between a home goal and an away goal as the play began, scaled. 1 is the opening faceoff between average teams."}

  - name: mart_player_win_probability
    description: >
      One row for each season, game type and player, with the win probability that his plays added.
      It is descriptive, and does not estimate skill.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, game_type, player_id]}}}]
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: player_id, data_type: integer, description: "{{ doc('player_id') }}"}
      - {name: player_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: position, data_type: varchar, description: "{{ doc('position') }}"}
      - {name: games_played, data_type: integer, description: "Games dressed for a skater, and games with a credited play for a goalie."}
      - {name: shooting_added, data_type: double, description: "Added by his attempts, nearly all of it by his goals."}
      - {name: penalties_added, data_type: double, description: "Added by the penalties that he drew, minus the cost of those he took."}
      - {name: goaltending_added, data_type: double, description: "Goals saved above expected, each weighted by its goal_value."}
      - {name: assists_added, data_type: double, description: "Added by the goals that he assisted. It is not in the total, which credits them to the scorer."}
      - {name: win_probability_added, data_type: double, description: "Shooting, penalties and goaltending together. 0.5 turns an even game into a win."}

  - name: mart_game_forecast
    description: >
      One row for each scheduled game that is not yet played, postponed or cancelled. Each team is
      assumed to dress the line-up of its last game.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id]}}}]
    columns:
      - {name: game_id, data_type: bigint, description: "{{ doc('game_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: home_team, data_type: varchar, description: "{{ doc('home_team') }}"}
      - {name: away_team, data_type: varchar, description: "{{ doc('away_team') }}"}
      - {name: home_goalie_id, data_type: integer, description: "The likely home starter. Null for a team with no earlier game, which gets an average goalie."}
      - {name: home_goalie_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: away_goalie_id, data_type: integer, description: "The likely away starter."}
      - {name: away_goalie_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: home_win_probability, data_type: double, description: "The home team's win probability, overtime and shootout included."}
      - {name: away_win_probability, data_type: double, description: "{{ doc('winprob_away_probability') }}"}

  - name: mart_goalie_decision
    description: >
      One row for each game, team and moment of decision: starter or backup at each intermission and
      goal against, and when to pull the goalie in each interval of trailing by one to three in the
      last ten minutes. Probabilities are those of `team`.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, team, moment_number]}}}]
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests: [{relationships: {arguments: {to: "ref('dim_game')", field: game_id}}}]
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: team, data_type: varchar, description: "The team that decides."}
      - {name: opponent, data_type: varchar, description: "{{ doc('opponent') }}"}
      - {name: is_home, data_type: boolean, description: "{{ doc('is_home') }}"}
      - {name: moment, data_type: varchar, description: "`intermission`, `goal_against` or `trailing_late`."}
      - {name: moment_number, data_type: integer, description: "The decision's position among the team's decisions in that game, from 1."}
      - {name: game_seconds, data_type: integer, description: "{{ doc('game_seconds') }}"}
      - {name: score_diff, data_type: integer, description: "The team's lead at that moment, after the goal if there was one."}
      - {name: starter_id, data_type: integer, description: "The goalie who started."}
      - {name: starter_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: backup_id, data_type: integer, description: "The other goalie who dressed. Null if none is listed, and then an average one is assumed."}
      - {name: backup_name, data_type: varchar, description: "{{ doc('player_name') }}"}
      - {name: is_starter_in, data_type: boolean, description: "Whether the starter was still playing. Null for `trailing_late`."}
      - {name: starter_win_probability, data_type: double, description: "The probability if the starter plays the rest of the game. Null for `trailing_late`."}
      - {name: backup_win_probability, data_type: double, description: "The probability if the backup plays the rest of the game. Null for `trailing_late`."}
      - {name: best_pull_seconds, data_type: integer, description: "For `trailing_late`: the best game second to pull the goalie, if nobody scores first."}
      - {name: actual_pull_seconds, data_type: integer, description: "When the goalie was first observed off the ice in this interval. Null if there was no pull."}
      - {name: best_pull_win_probability, data_type: double, description: "The probability at this moment, planning to pull at the best time."}
      - {name: actual_pull_win_probability, data_type: double, description: "The same for the coach's time. If a goal came before any pull, the best time at or after that goal is assumed."}
      - {name: difference, data_type: double, description: "The backup's probability minus the starter's, or the best time's minus the coach's."}
      - {name: matters, data_type: boolean, description: "Whether the difference is at least 0.01 in absolute value."}
      - {name: advice, data_type: varchar, description: "`too small to matter`, `play the starter`, `play the backup`, `pull earlier` or `pull later`."}

  - name: mart_win_probability_quality
    description: One row for each win-probability model, season, game type and period, scored at every whole minute.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [model, season, game_type, period]}}}]
    columns:
      - {name: model, data_type: varchar, description: "{{ doc('winprob_model') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: period, data_type: integer, description: "{{ doc('winprob_period') }}"}
      - {name: games, data_type: integer, description: "Games scored."}
      - {name: log_loss, data_type: double, description: "Log loss for a home win. Lower is better, and predicting 0.5 gives 0.693."}
      - {name: auc, data_type: double, description: "Area under the ROC curve. Null if the home team won all or none."}
      - {name: brier, data_type: double, description: "Mean squared error."}

  - name: mart_win_probability_calibration
    description: One row for each win-probability model, season, game type, period and probability bin of width 0.1.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [model, season, game_type, period, bin]}}}]
    columns:
      - {name: model, data_type: varchar, description: "{{ doc('winprob_model') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_type, data_type: varchar, description: "{{ doc('game_type') }}"}
      - {name: period, data_type: integer, description: "{{ doc('winprob_period') }}"}
      - {name: bin, data_type: integer, description: "1 for probabilities under 0.1, up to 10 for those of 0.9 and over."}
      - {name: moments, data_type: integer, description: "Whole minutes in the bin."}
      - {name: games, data_type: integer, description: "Distinct games in the bin, which is the effective sample size."}
      - {name: predicted, data_type: double, description: "The mean probability of a home win."}
      - {name: observed, data_type: double, description: "The share that were home wins."}
