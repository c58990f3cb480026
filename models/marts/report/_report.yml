exposures:
  - name: report
    label: The static site
    type: dashboard
    description: What `rinkhouse report` writes. It omits the panels whose marts are not published.
    owner: {name: rinkhouse}
    depends_on:
      - ref('dim_game')
      - ref('dim_player')
      - ref('fct_event')
      - ref('fct_event_win_probability')
      - ref('mart_data_quality')
      - ref('mart_feature_importance')
      - ref('mart_game_forecast')
      - ref('mart_gate_result')
      - ref('mart_goalie_decision')
      - ref('mart_goalie_game')
      - ref('mart_goalie_season')
      - ref('mart_line')
      - ref('mart_model_calibration')
      - ref('mart_model_drift')
      - ref('mart_model_quality')
      - ref('mart_player_percentile')
      - ref('mart_player_value')
      - ref('mart_promotion')
      - ref('mart_rapm')
      - ref('mart_rapm_prediction')
      - ref('mart_shot')
      - ref('mart_skater_context')
      - ref('mart_skater_game')
      - ref('mart_skater_season')
      - ref('mart_skill_gate')
      - ref('mart_soccer_backtest')
      - ref('mart_soccer_calibration')
      - ref('mart_soccer_forecast')
      - ref('mart_soccer_match_forecast')
      - ref('mart_soccer_team_run')
      - ref('mart_team_form')
      - ref('mart_team_game')
      - ref('mart_team_season')
      - ref('mart_team_shot_map')
      - ref('mart_team_talent')
      - ref('mart_win_probability_calibration')
      - ref('mart_win_probability_quality')
      - ref('mart_wowy')

unit_tests:
  - name: players_are_ranked_among_peers_with_enough_evidence
    model: mart_player_percentile
    given:
      - input: ref('mart_player_value')
        rows:
          - {season: 1, player_id: 1, position: C, war: 3, power_play: 0, evidence: enough}
          - {season: 1, player_id: 2, position: L, war: 1, power_play: -2, evidence: enough}
          - {season: 1, player_id: 3, position: R, war: 1, evidence: enough}
          - {season: 1, player_id: 4, position: C, war: 0, evidence: enough}
          - {season: 1, player_id: 5, position: C, war: 9, evidence: not enough evidence}
          - {season: 1, player_id: 6, position: D, war: 9, evidence: enough}
      - input: ref('mart_skater_season')
        rows:
          - {season: 1, player_id: 1, game_type: regular, strength: pp, toi_seconds: 299, games_played: 10, games_without_shifts: 0}
          - {season: 1, player_id: 2, game_type: regular, strength: pp, toi_seconds: 300, games_played: 12, games_without_shifts: 2}
      - {input: ref('mart_rapm'), rows: []}
      - {input: ref('mart_player_skill'), rows: []}
    expect:
      rows:
        - {player_id: 1, metric: war, peers: 4, percentile: 87.5}
        - {player_id: 2, metric: war, peers: 4, percentile: 50}
        - {player_id: 3, metric: war, peers: 4, percentile: 50}
        - {player_id: 4, metric: war, peers: 4, percentile: 12.5}
        - {player_id: 5, metric: war, peers: null, percentile: null}
        - {player_id: 6, metric: war, peers: 1, percentile: 50}
        - {player_id: 1, metric: power_play, peers: null, percentile: null}
        - {player_id: 2, metric: power_play, peers: 1, percentile: 50}

models:
  - name: mart_player_percentile
    description: >
      One row for each regular season, player and rating, with his percentile among the forwards,
      defenders or goalies who played that season. Higher is better for every rating.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, player_id, family, metric]}}
      - expression_is_true: {arguments: {condition: "percentile > 0 and percentile < 100"}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("season") }}'}
      - {name: player_id, data_type: integer, description: '{{ doc("player_id") }}'}
      - {name: family, data_type: varchar, description: "`value`, `rapm` or `skill`: whether it is from mart_player_value, mart_rapm or mart_player_skill."}
      - {name: metric, data_type: varchar, description: "The column or component of that mart, such as `war`, `xgf60` or `finishing`."}
      - {name: value, data_type: double, description: "The rating. A skill is the percentage by which it raises the odds of a good outcome."}
      - {name: low, data_type: double, description: "The low end of its 95% interval. Null for the components of WAR."}
      - {name: high, data_type: double, description: "The high end of the rating's 95% interval."}
      - {name: peer_group, data_type: varchar, description: "F, D or G."}
      - {name: peers, data_type: integer, description: "The number of ranked players in the peer group. Null if the player is not ranked."}
      - {name: percentile, data_type: double, description: "The percentage of ranked peers with a lower value, ties counting half. Null without enough evidence, and for a special team on which he has under 30 seconds a game."}

  - name: mart_team_form
    description: >
      One row for each game and team, with its 5v5 shares over that game and the nine before it in
      the same season and game type.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [game_id, team]}}}]
    columns:
      - name: game_id
        data_type: bigint
        description: '{{ doc("game_id") }}'
        data_tests: [{relationships: {arguments: {to: ref('dim_game'), field: game_id}}}]
      - {name: season, data_type: integer, description: '{{ doc("season") }}'}
      - {name: game_type, data_type: varchar, description: '{{ doc("game_type") }}'}
      - {name: game_date, data_type: date, description: '{{ doc("game_date") }}'}
      - {name: team, data_type: varchar, description: '{{ doc("team") }}'}
      - {name: game_number, data_type: integer, description: "The game's ordinal number in the team's season and game type, from 1."}
      - {name: games, data_type: integer, description: "The games covered: 10, or fewer at the start."}
      - {name: xgf_pct, data_type: double, description: "Share of expected goals over those games, from 0 to 100."}
      - {name: gf_pct, data_type: double, description: "Share of goals over those games, from 0 to 100."}

  - name: mart_team_shot_map
    description: >
      One row for each season, game type, team, side and four-foot square of the attacking zone,
      with the smoothed rate of unblocked 5v5 attempts from there.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, game_type, team, side, x, y]}}}]
    columns:
      - {name: season, data_type: integer, description: '{{ doc("season") }}'}
      - {name: game_type, data_type: varchar, description: '{{ doc("game_type") }}'}
      - {name: team, data_type: varchar, description: '{{ doc("team") }}'}
      - {name: side, data_type: varchar, description: "`for` the team or `against` it."}
      - {name: x, data_type: integer, description: "The square's middle, in feet from centre ice toward the attacked net."}
      - {name: y, data_type: integer, description: "The square's middle, in feet from the long axis, as in mart_shot."}
      - {name: ff60, data_type: double, description: "Unblocked attempts from the square per 60 minutes."}
      - {name: excess_ff60, data_type: double, description: "`ff60` minus the league's rate."}
