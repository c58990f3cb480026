sources:
  - name: nhl
    schema: raw
    config:
      # A revision is the import time, in microseconds since the Unix epoch.
      loaded_at_field: make_timestamp(revision)
      freshness: {warn_after: {count: 365, period: day}}
    description: >
      Typed rows of every file that was imported, with the feed's values unchanged. `revision`
      identifies the file and increases with each import, so a game's highest revision is its latest version.
    tables:
      - name: game
        config: &nightly {freshness: {warn_after: {count: 2, period: day}}}
        description: The game header of a play-by-play file.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: season, data_type: integer}
          - {name: game_type, data_type: integer}
          - {name: game_date, data_type: date}
          - {name: start_time_utc, data_type: timestamp}
          - {name: game_state, data_type: varchar}
          - {name: venue, data_type: varchar}
          - {name: home_team_id, data_type: integer}
          - {name: home_team, data_type: varchar}
          - {name: home_team_name, data_type: varchar}
          - {name: home_score, data_type: integer}
          - {name: home_shots_on_goal, data_type: integer}
          - {name: away_team_id, data_type: integer}
          - {name: away_team, data_type: varchar}
          - {name: away_team_name, data_type: varchar}
          - {name: away_score, data_type: integer}
          - {name: away_shots_on_goal, data_type: integer}
          - {name: last_period_type, data_type: varchar}
      - name: event
        config: *nightly
        description: The events of a play-by-play file. A correction may set any column but the first three.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: event_id, data_type: integer}
          - {name: sort_order, data_type: integer}
          - {name: period, data_type: integer}
          - {name: period_type, data_type: varchar}
          - {name: time_in_period, data_type: varchar}
          - {name: situation_code, data_type: varchar}
          - {name: home_defending_side, data_type: varchar}
          - {name: event_type, data_type: varchar}
          - {name: team_id, data_type: integer}
          - {name: x, data_type: integer}
          - {name: y, data_type: integer}
          - {name: zone_code, data_type: varchar}
          - {name: shot_type, data_type: varchar}
          - {name: reason, data_type: varchar}
          - {name: secondary_reason, data_type: varchar}
          - {name: penalty_type, data_type: varchar}
          - {name: penalty_name, data_type: varchar}
          - {name: penalty_minutes, data_type: integer}
          - {name: shooting_player_id, data_type: integer}
          - {name: scoring_player_id, data_type: integer}
          - {name: assist1_player_id, data_type: integer}
          - {name: assist2_player_id, data_type: integer}
          - {name: goalie_in_net_id, data_type: integer}
          - {name: blocking_player_id, data_type: integer}
          - {name: winning_player_id, data_type: integer}
          - {name: losing_player_id, data_type: integer}
          - {name: hitting_player_id, data_type: integer}
          - {name: hittee_player_id, data_type: integer}
          - {name: committed_by_player_id, data_type: integer}
          - {name: drawn_by_player_id, data_type: integer}
          - {name: served_by_player_id, data_type: integer}
          - {name: player_id, data_type: integer}
      - name: roster_spot
        config: *nightly
        description: The players that a play-by-play file lists as dressed.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: team_id, data_type: integer}
          - {name: player_id, data_type: integer}
          - {name: first_name, data_type: varchar}
          - {name: last_name, data_type: varchar}
          - {name: sweater_number, data_type: integer}
          - {name: position, data_type: varchar}
      - name: shift
        config: *nightly
        description: The rows of a shift chart. `game_id` is the chart's game, and `row_game_id` the one that the row names.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: row_game_id, data_type: bigint}
          - {name: type_code, data_type: integer}
          - {name: team_id, data_type: integer}
          - {name: player_id, data_type: integer}
          - {name: period, data_type: integer}
          - {name: start_time, data_type: varchar}
          - {name: end_time, data_type: varchar}
          - {name: duration, data_type: varchar}
      - name: report_shift
        description: >
          The rows of an HTML time-on-ice report, which covers one team and identifies players by sweater number.
          A report does not state its game's type, so it is used only if `game_date` is the game's.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: game_date, data_type: date}
          - {name: is_home, data_type: boolean}
          - {name: sweater_number, data_type: integer}
          - {name: period, data_type: integer}
          - {name: start_time, data_type: varchar}
          - {name: end_time, data_type: varchar}
          - {name: duration, data_type: varchar}
      - name: player
        description: The players of a club's roster, or one player's landing page.
        columns:
          - {name: revision, data_type: bigint}
          - {name: player_id, data_type: integer}
          - {name: first_name, data_type: varchar}
          - {name: last_name, data_type: varchar}
          - {name: position, data_type: varchar}
          - {name: shoots, data_type: varchar}
          - {name: birth_date, data_type: date}
      - name: schedule
        description: The games of a week's or a club's schedule, played or not.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: season, data_type: integer}
          - {name: game_type, data_type: integer}
          - {name: game_date, data_type: date}
          - {name: start_time_utc, data_type: timestamp}
          - {name: game_state, data_type: varchar}
          - {name: schedule_state, data_type: varchar}
          - {name: home_team, data_type: varchar}
          - {name: away_team, data_type: varchar}
      - name: schedule_scope
        description: >
          The scope for which a schedule lists all games: each `game_date` of a week's page, or the `season` and
          `team` of a club's. A game in that scope that the schedule omits has been dropped.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_date, data_type: date}
          - {name: season, data_type: integer}
          - {name: team, data_type: varchar}
      - name: correction
        description: A user's corrections to events.
        columns:
          - {name: revision, data_type: bigint}
          - {name: game_id, data_type: bigint}
          - {name: event_id, data_type: integer}
          - {name: field, data_type: varchar}
          - {name: value, data_type: varchar}
          - {name: reason, data_type: varchar}
