sources:
  - name: soccer
    schema: raw
    config:
      # A revision is the import time, in microseconds since the Unix epoch.
      loaded_at_field: make_timestamp(revision)
      freshness: {warn_after: {count: 365, period: day}}
    description: Typed rows of the soccer CSV files. `revision` grows with each new file.
    tables:
      - name: soccer_result
        description: Matches. One with no score is a fixture.
        columns:
          - {name: revision, data_type: bigint}
          - {name: date, data_type: date}
          - {name: home_team, data_type: varchar}
          - {name: away_team, data_type: varchar}
          - {name: tournament, data_type: varchar}
          - {name: home_score, data_type: integer}
          - {name: away_score, data_type: integer}
          - {name: country, data_type: varchar}
          - {name: neutral, data_type: boolean}
          - {name: group, data_type: varchar}
      - name: soccer_goal
        description: Goals. On an own goal, `team` is the side that gained it.
        columns:
          - {name: revision, data_type: bigint}
          - {name: date, data_type: date}
          - {name: home_team, data_type: varchar}
          - {name: away_team, data_type: varchar}
          - {name: team, data_type: varchar}
          - {name: scorer, data_type: varchar}
          - {name: own_goal, data_type: boolean}
          - {name: penalty, data_type: boolean}
      - name: soccer_former_name
        description: What a team was called, and when.
        columns:
          - {name: revision, data_type: bigint}
          - {name: current, data_type: varchar}
          - {name: former, data_type: varchar}
          - {name: start_date, data_type: date}
          - {name: end_date, data_type: date}
      - name: soccer_squad
        description: Each tournament's squads, with caps before it began.
        columns:
          - {name: revision, data_type: bigint}
          - {name: tournament, data_type: varchar}
          - {name: year, data_type: integer}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: position, data_type: varchar}
          - {name: shirt_number, data_type: integer}
          - {name: birth_date, data_type: date}
          - {name: caps, data_type: integer}
      - name: soccer_appearance
        description: Who played in a match.
        columns:
          - {name: revision, data_type: bigint}
          - {name: date, data_type: date}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: starter, data_type: boolean}
          - {name: minutes, data_type: integer}
      - name: soccer_predicted_lineup
        description: Who was expected to start, as of a date.
        columns:
          - {name: revision, data_type: bigint}
          - {name: as_of, data_type: date}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: predicted_starter, data_type: boolean}
          - {name: start_prob, data_type: double}
          - {name: rank_in_position, data_type: integer}
      - name: soccer_confirmed_lineup
        description: Confirmed line-ups of single matches.
        columns:
          - {name: revision, data_type: bigint}
          - {name: date, data_type: date}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: confirmed_starter, data_type: boolean}
      - name: soccer_injury
        description: Injury reports.
        columns:
          - {name: revision, data_type: bigint}
          - {name: as_of, data_type: date}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: availability, data_type: double}
          - {name: return_date, data_type: date}
      - name: soccer_timeline
        description: A player's international appearances in a year.
        columns:
          - {name: revision, data_type: bigint}
          - {name: year, data_type: integer}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: appearances, data_type: integer}
          - {name: as_of, data_type: date}
      - name: soccer_npxg
        description: Non-penalty xG per 90 minutes.
        columns:
          - {name: revision, data_type: bigint}
          - {name: as_of, data_type: date}
          - {name: team, data_type: varchar}
          - {name: player, data_type: varchar}
          - {name: npxg_per_90, data_type: double}
          - {name: minutes, data_type: integer}
      - name: soccer_alias
        description: User-supplied aliases of team and player names.
        columns:
          - {name: revision, data_type: bigint}
          - {name: alias, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: team, data_type: varchar}
          - {name: from_date, data_type: date}
          - {name: to_date, data_type: date}

  - name: soccer_fits
    schema: fits
    description: Outputs of the sidecar's soccer step.
    tables:
      - name: soccer_forecast
        description: Each player's probability of scoring at a tournament.
        columns:
          - {name: source, data_type: varchar}
          - {name: player_key, data_type: varchar}
          - {name: start_prob, data_type: double}
          - {name: start_prob_source, data_type: varchar}
          - {name: is_stand_in, data_type: boolean}
          - {name: availability, data_type: double}
          - {name: expected_minutes, data_type: double}
          - {name: expected_goals, data_type: double}
          - {name: p_score, data_type: double}
          - {name: expected_matches, data_type: double}
      - name: soccer_match_forecast
        description: Each player's probability of scoring in a match.
        columns:
          - {name: source, data_type: varchar}
          - {name: player_key, data_type: varchar}
          - {name: start_prob, data_type: double}
          - {name: start_prob_source, data_type: varchar}
          - {name: is_stand_in, data_type: boolean}
          - {name: availability, data_type: double}
          - {name: expected_minutes, data_type: double}
          - {name: expected_goals, data_type: double}
          - {name: p_score, data_type: double}
          - {name: date, data_type: date}
          - {name: opponent_key, data_type: varchar}
      - name: soccer_team_run
        description: Each team's simulated run.
        columns:
          - {name: edition, data_type: varchar}
          - {name: team_key, data_type: varchar}
          - {name: expected_matches, data_type: double}
          - {name: expected_goals, data_type: double}
          - {name: p_knockouts, data_type: double}
          - {name: p_title, data_type: double}
      - name: soccer_backtest
        description: Metrics of past forecasts.
        columns:
          - {name: level, data_type: varchar}
          - {name: scope, data_type: varchar}
          - {name: source, data_type: varchar}
          - {name: is_held_out, data_type: boolean}
          - {name: n, data_type: integer}
          - {name: stand_in_rows, data_type: integer}
          - {name: observed, data_type: double}
          - {name: predicted, data_type: double}
          - {name: brier, data_type: double}
          - {name: log_loss, data_type: double}
          - {name: auc, data_type: double}
          - {name: calibration_error, data_type: double}
      - name: soccer_calibration
        description: Past forecasts against outcomes, in bins.
        columns:
          - {name: level, data_type: varchar}
          - {name: source, data_type: varchar}
          - {name: bin, data_type: integer}
          - {name: n, data_type: integer}
          - {name: predicted, data_type: double}
          - {name: observed, data_type: double}
      - name: soccer_source_difference
        description: Differences in loss between sources.
        columns:
          - {name: level, data_type: varchar}
          - {name: source, data_type: varchar}
          - {name: versus, data_type: varchar}
          - {name: metric, data_type: varchar}
          - {name: difference, data_type: double}
          - {name: low, data_type: double}
          - {name: high, data_type: double}
