models:
  - name: stg_nhl__game
    description: The header of each game's latest revision.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id]}}}]
  - name: stg_nhl__event
    description: The events of each game's latest revision, including invalid and duplicate rows.
  - name: stg_nhl__roster_spot
    description: The players who dressed for each game.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, player_id]}}}]
  - name: stg_nhl__shift_version
    description: The selected revision of each game's chart and of each team's HTML report.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, shift_source, revision]}}}]
  - name: stg_nhl__shift
    description: Shifts from charts and HTML reports, including invalid and duplicate rows.
  - name: stg_nhl__correction
    description: The effective correction for each field of an event.
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, event_id, field]}}}]

  # Ephemeral models. dim_player and int_schedule test the grain of their output.
  - {name: stg_nhl__player, description: The latest roster attributes of each player.}
  - {name: stg_nhl__schedule, description: The latest schedule entry of each game.}
  - {name: stg_nhl__schedule_scope, description: The latest schedule revision for each date and each team-season.}

unit_tests:
  - name: latest_game_revision_is_selected_and_exhibitions_are_excluded
    model: stg_nhl__game
    given:
      - input: source('nhl', 'game')
        rows:
          - {game_id: 1, revision: 2, game_type: 2, home_score: 4}
          - {game_id: 1, revision: 1, game_type: 2, home_score: 3}
          - {game_id: 2, revision: 3, game_type: 3, home_score: 1}
          - {game_id: 3, revision: 4, game_type: 19, home_score: 9}
    expect:
      rows:
        - {game_id: 1, game_type: regular, home_score: 4}
        - {game_id: 2, game_type: playoff, home_score: 1}

  - name: latest_user_correction_overrides_seed
    model: stg_nhl__correction
    given:
      - input: ref('event_correction')
        rows:
          - {game_id: 1, event_id: 1, field: x, value: "10"}
          - {game_id: 1, event_id: 1, field: "y", value: "11"}
      - input: source('nhl', 'correction')
        rows:
          - {revision: 1, game_id: 1, event_id: 1, field: x, value: "20"}
          - {revision: 2, game_id: 1, event_id: 1, field: x, value: "30"}
    expect:
      rows:
        - {field: x, value: "30"}
        - {field: "y", value: "11"}

  - name: shifts_come_from_selected_revisions_without_goal_rows
    model: stg_nhl__shift
    given:
      - input: ref('stg_nhl__shift_version')
        rows: [{game_id: 1, revision: 2}, {game_id: 1, revision: 3}]
      - input: ref('stg_nhl__game')
        rows: [{game_id: 1, game_date: 2024-01-01, home_team_id: 1, away_team_id: 2}]
      - input: ref('stg_nhl__roster_spot')
        rows:
          - {game_id: 1, is_home: true, sweater_number: 9, player_id: 19}
          - {game_id: 1, is_home: false, sweater_number: 9, player_id: 29}
      - input: source('nhl', 'shift')
        format: csv
        rows: |
          revision,game_id,row_game_id,type_code,team_id,player_id
          1,1,1,517,1,10
          2,1,1,517,1,11
          2,1,1,505,1,12
          2,1,7,517,1,13
          2,1,1,517,8,14
      - input: source('nhl', 'report_shift')
        rows:
          - {revision: 3, game_id: 1, game_date: 2024-01-01, is_home: false, sweater_number: 9}
          - {revision: 4, game_id: 1, game_date: 2023-09-25, is_home: false, sweater_number: 8}
    expect:
      format: csv
      rows: |
        shift_source,player_id,is_of_another_game
        chart,11,false
        chart,13,true
        chart,14,true
        report,29,false

  - name: report_requires_game_date_and_chart_requires_shift_row
    model: stg_nhl__shift_version
    given:
      - input: ref('stg_nhl__game')
        rows: [{game_id: 1, game_date: 2024-01-01, home_team_id: 1, away_team_id: 2}]
      - input: ref('stg_nhl__event')
        rows: []
      - input: source('nhl', 'shift')
        rows:
          - {revision: 1, game_id: 1, type_code: 517, team_id: 1}
          - {revision: 2, game_id: 1, type_code: 517, team_id: 1}
          - {revision: 5, game_id: 1, type_code: 505, team_id: 1}
      - input: source('nhl', 'report_shift')
        rows:
          - {revision: 3, game_id: 1, game_date: 2024-01-01, is_home: false}
          - {revision: 4, game_id: 1, game_date: 2023-09-25, is_home: false}
    expect:
      rows:
        - {shift_source: chart, revision: 2}
        - {shift_source: report, revision: 3}
