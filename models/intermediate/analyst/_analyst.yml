models:
  - name: int_on_ice
    description: Time, attempts and faceoffs per team, by the players on the ice and the game state.
    data_tests:
      - unique_combination_of_columns:
          arguments:
            key: [game_id, is_home, period, lead_sign, strength, "hash(skater_ids, goalie_id)"]
  - name: int_player_game_individual_stats
    description: Individual counts by game, player and most specific strength.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, is_home, "coalesce(player_id, -1)", strength]}}}]
  - name: int_skater_unit_season
    description: Each group of five skaters that a team used at 5v5 in a season.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, game_type, team, skater_ids]}}}]

  # Ephemeral models. The grain is tested on the table that reads each one.
  - {name: int_team_game, description: "One row per game and team."}
  - {name: int_team_game_season_scored, description: "int_team_game, with has_xg true only if the team's whole season is scored."}
  - {name: int_uncharted_skater, description: "Skaters without a shift in a game that has shifts, and whether they played."}
  - {name: int_team_result, description: "Each team's result, standings points and special-teams counts per game."}
  - {name: int_game_participant, description: "The players in each game's roster, events or shifts."}
  - {name: int_quality_issue_event, description: Event-level data quality issues.}
  - {name: int_quality_issue_shift, description: Data quality issues in a game's shifts.}
  - {name: int_quality_issue_total, description: Inconsistencies between a game's header and its events.}
