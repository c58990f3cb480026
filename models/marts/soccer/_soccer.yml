models:
  - name: mart_soccer_tournament
    description: One row for each soccer tournament that has a squad, with its format and state.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [edition]}}}]
    columns:
      - {name: edition, data_type: varchar, description: "The tournament and year, without case, accents or spaces in the name."}
      - {name: tournament, data_type: varchar, description: '{{ doc("soccer_tournament") }}'}
      - {name: year, data_type: integer, description: '{{ doc("soccer_year") }}'}
      - {name: cutoff, data_type: date, description: "The tournament's first day. Forecasts use only what is dated before it."}
      - {name: players, data_type: bigint, description: "The number of squad players."}
      - {name: teams, data_type: bigint, description: "The number of teams in the group stage."}
      - {name: group_count, data_type: bigint, description: "The number of groups."}
      - {name: knockout_teams, data_type: integer, description: "The inferred number of teams in the knockout stage."}
      - {name: has_third_place_match, data_type: boolean, description: "Whether the simulation includes a third-place match."}
      - {name: teams_without_group, data_type: varchar, description: "Teams whose fixtures make no complete group, which prevents a forecast."}
      - {name: has_forecast, data_type: boolean, description: "Whether its group fixtures are complete."}
      - {name: is_finished, data_type: boolean, description: "Whether every match, to the final, has a score."}
      - {name: is_held_out, data_type: boolean, description: '{{ doc("soccer_is_held_out") }}'}
      - {name: goals, data_type: bigint, description: "Goals by teams that have a squad, excluding own goals."}
      - {name: goals_matched, data_type: bigint, description: "The number of `goals` that were matched to a squad player."}
      - {name: is_head_to_head_first, data_type: boolean, description: "Whether group ties are broken by head-to-head results before goal difference."}

  - name: mart_soccer_forecast
    description: Each squad player's probability of scoring at a soccer tournament, under each source.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [source, player_key]}}}]
    columns:
      - name: tournament
        data_type: varchar
        description: '{{ doc("soccer_tournament") }}'
        data_tests: [{relationships: {arguments: {to: "ref('mart_soccer_tournament')", field: tournament}}}]
      - {name: year, data_type: integer, description: '{{ doc("soccer_year") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("soccer_source") }}'}
      - {name: team, data_type: varchar, description: '{{ doc("soccer_team") }}'}
      - {name: player, data_type: varchar, description: '{{ doc("soccer_player") }}'}
      - {name: position, data_type: varchar, description: '{{ doc("soccer_position") }}'}
      - {name: shirt_number, data_type: integer, description: '{{ doc("soccer_shirt_number") }}'}
      - {name: start_prob, data_type: double, description: '{{ doc("soccer_start_prob") }}'}
      - {name: start_prob_source, data_type: varchar, description: '{{ doc("soccer_start_prob_source") }}'}
      - {name: is_stand_in, data_type: boolean, description: '{{ doc("soccer_is_stand_in") }}'}
      - {name: availability, data_type: double, description: '{{ doc("soccer_availability") }}'}
      - {name: expected_minutes, data_type: double, description: '{{ doc("soccer_expected_minutes") }}'}
      - {name: expected_matches, data_type: double, description: '{{ doc("soccer_expected_matches") }}'}
      - {name: expected_goals, data_type: double, description: '{{ doc("soccer_expected_goals") }}'}
      - {name: p_score, data_type: double, description: "The player's probability of scoring at least once in the tournament."}
      - {name: goals, data_type: integer, description: '{{ doc("soccer_goals") }}'}
      - {name: player_key, data_type: varchar, description: '{{ doc("soccer_player_key") }}'}

  - name: mart_soccer_match_forecast
    description: >
      Each squad player's probability of scoring in each listed soccer match, under each source, from
      what was known before the tournament and the match's confirmed line-up.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [source, player_key, date, opponent]}}}]
    columns:
      - {name: tournament, data_type: varchar, description: '{{ doc("soccer_tournament") }}'}
      - {name: year, data_type: integer, description: '{{ doc("soccer_year") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("soccer_source") }}'}
      - {name: date, data_type: date, description: "The day of the match."}
      - {name: team, data_type: varchar, description: '{{ doc("soccer_team") }}'}
      - {name: opponent, data_type: varchar, description: "The other team."}
      - {name: is_group_match, data_type: boolean, description: "False for a knockout match."}
      - {name: is_played, data_type: boolean, description: "Whether the match has a score."}
      - {name: player, data_type: varchar, description: '{{ doc("soccer_player") }}'}
      - {name: position, data_type: varchar, description: '{{ doc("soccer_position") }}'}
      - {name: shirt_number, data_type: integer, description: '{{ doc("soccer_shirt_number") }}'}
      - {name: start_prob, data_type: double, description: '{{ doc("soccer_start_prob") }}'}
      - {name: start_prob_source, data_type: varchar, description: '{{ doc("soccer_start_prob_source") }}'}
      - {name: is_stand_in, data_type: boolean, description: '{{ doc("soccer_is_stand_in") }}'}
      - {name: availability, data_type: double, description: '{{ doc("soccer_availability") }}'}
      - {name: expected_minutes, data_type: double, description: '{{ doc("soccer_expected_minutes") }}'}
      - {name: expected_goals, data_type: double, description: "Expected goals in 90 minutes, with penalties."}
      - {name: p_score, data_type: double, description: "The player's probability of scoring at least once in the match."}
      - {name: goals, data_type: integer, description: '{{ doc("soccer_goals") }}'}
      - name: player_key
        data_type: varchar
        description: '{{ doc("soccer_player_key") }}'
        data_tests: [{relationships: {arguments: {to: "ref('mart_soccer_forecast')", field: player_key}}}]

  - name: mart_soccer_team_run
    description: Each team's simulated progress in a soccer tournament, as of the day before it.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [tournament, year, team]}}}]
    columns:
      - {name: tournament, data_type: varchar, description: '{{ doc("soccer_tournament") }}'}
      - {name: year, data_type: integer, description: '{{ doc("soccer_year") }}'}
      - {name: team, data_type: varchar, description: '{{ doc("soccer_team") }}'}
      - {name: group_number, data_type: bigint, description: "The team's group number, from 1."}
      - {name: expected_matches, data_type: double, description: '{{ doc("soccer_expected_matches") }}'}
      - {name: expected_goals, data_type: double, description: '{{ doc("soccer_expected_goals") }}'}
      - {name: p_knockouts, data_type: double, description: "The team's probability of reaching the knockout stage."}
      - {name: p_title, data_type: double, description: "The team's probability of winning the tournament."}

  - name: mart_soccer_backtest
    description: How well each source, and the baseline `position_only`, forecast finished soccer tournaments.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [level, scope, source]}}}]
    columns:
      - {name: level, data_type: varchar, description: '{{ doc("soccer_level") }}'}
      - {name: scope, data_type: varchar, description: "A tournament and year, or `all`: the held-out tournaments together, or every one where none is held out."}
      - {name: source, data_type: varchar, description: '{{ doc("soccer_source") }}'}
      - {name: is_held_out, data_type: boolean, description: '{{ doc("soccer_is_held_out") }}'}
      - {name: n, data_type: integer, description: '{{ doc("soccer_n") }}'}
      - {name: stand_in_rows, data_type: integer, description: "The number of forecasts that used a proxy input."}
      - {name: observed, data_type: double, description: '{{ doc("soccer_observed") }}'}
      - {name: predicted, data_type: double, description: '{{ doc("soccer_predicted") }}'}
      - {name: brier, data_type: double, description: "Mean squared error. Lower is better."}
      - {name: log_loss, data_type: double, description: "Mean log loss. Lower is better."}
      - {name: auc, data_type: double, description: "The probability that a scorer is ranked above a player who did not score."}
      - {name: calibration_error, data_type: double, description: "Mean absolute difference between forecast and outcome over ten equal bins."}
      - {name: basis, data_type: varchar, description: "The input data behind the source, and whether it is a proxy."}

  - name: mart_soccer_calibration
    description: Forecast against outcome in ten equal bins, for the soccer backtest's scope `all`.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [level, source, bin]}}}]
    columns:
      - {name: level, data_type: varchar, description: '{{ doc("soccer_level") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("soccer_source") }}'}
      - {name: bin, data_type: integer, description: "The bin, from 1 for the lowest forecasts."}
      - {name: n, data_type: integer, description: '{{ doc("soccer_n") }}'}
      - {name: predicted, data_type: double, description: '{{ doc("soccer_predicted") }}'}
      - {name: observed, data_type: double, description: '{{ doc("soccer_observed") }}'}

  - name: mart_soccer_source_difference
    description: How much one source's loss exceeds another's, for the soccer backtest's scope `all`.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [level, source, versus, metric]}}}]
    columns:
      - {name: level, data_type: varchar, description: '{{ doc("soccer_level") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("soccer_source") }}'}
      - {name: versus, data_type: varchar, description: "The source that it is compared with."}
      - {name: metric, data_type: varchar, description: "`brier` or `log_loss`."}
      - {name: difference, data_type: double, description: "Negative where `source` is the better."}
      - {name: low, data_type: double, description: "Lower end of a 95% interval, from resampling squads."}
      - {name: high, data_type: double, description: "Upper end of the 95% interval."}

  - name: mart_soccer_problem
    description: Soccer names that were not matched exactly, and rows that the forecasts left out.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [tournament, "coalesce(year, 0)", team, kind, name, problem]}}}]
    columns:
      - {name: tournament, data_type: varchar, description: "The tournament concerned. Empty where it concerns none in particular."}
      - {name: year, data_type: integer, description: '{{ doc("soccer_year") }}'}
      - {name: team, data_type: varchar, description: '{{ doc("soccer_team") }}'}
      - {name: kind, data_type: varchar, description: "The kind of row, such as `goal` or `injury`."}
      - {name: name, data_type: varchar, description: "The name as it was written, or the date of the match concerned."}
      - {name: problem, data_type: varchar, description: "`assumed`, `ambiguous`, `unmatched`, `too_late`, `no_fixtures`, `no_squad`, `no_history`, `wrong_goal_count`, `unknown_team` or `no_such_match`."}
      - {name: candidates, data_type: varchar, description: "The squad players with a similar name."}
      - {name: row_count, data_type: bigint, description: "The number of input rows with this problem."}
      - {name: needs_a_look, data_type: boolean, description: "Whether the user should review the row. False for past players with no candidate in the squad."}

exposures:
  - name: soccer_fit
    type: ml
    description: Fits team strength, starts and scoring rates for each tournament, and backtests them.
    owner: {name: rinkhouse}
    depends_on:
      - ref('mart_soccer_tournament')
      - ref('int_soccer_fixture_feature')
      - ref('int_soccer_team_history')
      - ref('int_soccer_player_feature')
      - ref('int_soccer_player_training')
      - ref('int_soccer_backtest_label')
      - ref('int_soccer_start_probability_source')
