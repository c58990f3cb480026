unit_tests:
  - name: prior_event_skips_stoppages_and_resets_each_period
    model: int_shot_sequence
    given:
      - input: ref('fct_event')
        format: csv
        rows: |
          game_id,event_order,period,game_seconds,event_type,is_attempt,is_home,is_shootout
          1,1,1,1100,faceoff,false,true,false
          1,2,1,1170,shot-on-goal,true,true,false
          1,3,1,1180,stoppage,false,,false
          1,4,1,1180,goal,true,true,false
          1,5,1,1180,missed-shot,true,true,false
          1,6,2,1205,shot-on-goal,true,true,false
    expect:
      format: csv
      rows: |
        event_order,prior_event_type,second_event_type,attempts_last_15s
        2,faceoff,,0
        4,shot-on-goal,faceoff,1
        5,goal,shot-on-goal,2
        6,,,0

  - name: shot_features_impute_the_type_and_clamp_event_gaps
    model: int_shot_in_game
    given:
      - input: ref('int_shot_manpower')
        format: sql
        rows: |
          select
              0 as game_id, 0 as event_id, 0 as home_advantage, 0 as advantage_start_seconds,
              0 as home_last_out, 0 as away_last_out
      - input: ref('int_shot_sequence')
        format: sql
        rows: |
          select
              *, false as is_penalty_pending, 0 as attempts_last_15s, 0 as attempts_last_60s,
              0 as attempts_since_faceoff, 0 as faceoff_order, '' as faceoff_whistle,
              0 as home_attempt_seconds, 0 as away_attempt_seconds,
              0 as home_zone_clear_seconds, 0 as away_zone_clear_seconds,
              'shot-on-goal' as prior_event_type, false as prior_is_home, -59 as prior_home_x,
              -4 as prior_home_y, 0 as prior_actor_id, '' as prior_reason, '' as prior_shot_type,
              'hit' as second_event_type, true as second_is_home, 0 as second_home_x,
              0 as second_home_y, 0 as second_game_seconds, true as faceoff_is_home,
              0 as faceoff_home_x, 0 as faceoff_home_y, 0 as faceoff_game_seconds
          from (
              from main.fct_event where false
              union all by name
              select
                  *, false as is_home, 86 as x, 4 as y, 100 as game_seconds,
                  1 as home_goals_before, 0 as away_goals_before, false as is_penalty_shot
              from (values
                  (1, 'goal', null, 100), (2, 'goal', 'slap', 97), (3, 'blocked-shot', null, 91)
              ) as plays (event_id, event_type, shot_type, prior_game_seconds)
          )
    expect:
      format: csv
      rows: |
        event_id,shot_type,shot_distance,score_diff,seconds_since_prior,speed_from_prior,is_rebound
        1,wrist,5,-1,6,4.5,true
        2,slap,5,-1,6,4.5,true
        3,,5,-1,9,3,false

  - name: rest_days_count_from_the_previous_game_date
    model: int_game_rest
    given:
      - input: ref('dim_game')
        rows:
          - {game_id: 1, game_date: 2024-01-01, home_team: AAA, away_team: BBB}
          - {game_id: 2, game_date: 2024-01-02, home_team: CCC, away_team: AAA}
          - {game_id: 3, game_date: 2024-01-20, home_team: AAA, away_team: BBB}
    expect:
      format: csv
      rows: |
        game_id,home_rest_days,away_rest_days
        1,5,5
        2,5,1
        3,5,5

  # On the first date, rink A records 1,000 misses from 8 feet, and rink B 1,000 shots on goal from
  # 13. With the prior of 1,000 shots, 75% of A's shots are within 10 feet, which is the league's
  # quantile at 12.5 feet. Games 1 and 2 have no history, and rink C has only the league's.
  - name: rink_bias_maps_quantiles_from_earlier_dates_only
    model: int_rink_bias
    given:
      - input: ref('dim_game')
        format: csv
        rows: |
          game_id,game_date,venue
          1,2024-01-01,A
          2,2024-01-01,B
          3,2024-01-02,A
          4,2024-01-02,B
          5,2024-01-02,C
      - input: ref('int_shot_in_game')
        format: sql
        rows: |
          select game_id, shot_distance, is_on_goal, is_blocked, false as is_penalty_shot, true as is_located
          from (values
              (1, 8, false, false), (2, 13, true, false), (2, 3, false, true), (3, 60, true, false)
          ) as shots (game_id, shot_distance, is_on_goal, is_blocked), range(1000)
    expect:
      format: sql
      rows: |
        select
            game_id,
            rink_miss_bias::double as rink_miss_bias,
            corrections::double[] as distance_corrections
        from (values
            (1, 0, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
            (2, 0, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
            (3, 0.25, [0, 0, 2.5, 0, -5, -10, -15, -20, -25, -30, -35, -40, -45, -50, -55]),
            (4, -0.25, [0, 0, -2.5, 0, -5, -10, -15, -20, -25, -30, -35, -40, -45, -50, -55]),
            (5, 0, [0, 0, 0, 0, -5, -10, -15, -20, -25, -30, -35, -40, -45, -50, -55])
        ) as expected (game_id, rink_miss_bias, corrections)
