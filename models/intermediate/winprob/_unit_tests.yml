unit_tests:
  - name: rest_and_line_up_come_from_earlier_dates
    model: int_winprob_team_form
    given:
      - input: ref('dim_game')
        rows:
          - {game_id: 1, season: 20202021, game_date: 2021-01-01, home_team: A, away_team: B}
          - {game_id: 2, season: 20202021, game_date: 2021-01-02, home_team: A, away_team: C}
      - input: ref('int_schedule')
        rows:
          - {game_id: 2, season: 20202021, game_date: 2021-01-02, home_team: A, away_team: C, is_finished: false}
          - {game_id: 3, season: 20202021, game_date: 2021-01-04, home_team: A, away_team: D, is_finished: false}
          - {game_id: 4, season: 20202021, game_date: 2021-01-05, home_team: A, away_team: B, is_finished: false}
          - {game_id: 5, season: 20202021, game_date: 2021-01-04, home_team: B, away_team: C, is_finished: false, schedule_state: PPD}
      - input: ref('int_winprob_player_game')
        rows: []
    expect:
      rows:
        - {game_id: 1, team: A, is_back_to_back: false, lineup_game_id: 1}
        - {game_id: 1, team: B, is_back_to_back: false, lineup_game_id: 1}
        - {game_id: 2, team: A, is_back_to_back: true, lineup_game_id: 2}
        - {game_id: 2, team: C, is_back_to_back: false, lineup_game_id: 2}
        - {game_id: 3, team: A, is_back_to_back: false, lineup_game_id: 2}
        - {game_id: 3, team: D, is_back_to_back: false, lineup_game_id: null}
        - {game_id: 4, team: A, is_back_to_back: true, lineup_game_id: 2}
        - {game_id: 4, team: B, is_back_to_back: false, lineup_game_id: 1}

  - name: the_most_frequent_starter_ranks_first_unless_he_played_yesterday
    model: int_winprob_goalie
    given:
      - input: ref('int_winprob_lineup')
        format: sql
        rows: |
          select
              *, true as is_home, 20202021 as season, 'regular' as game_type, true as is_goalie,
              date '2021-01-01' + game_id as game_date, game_id <= 3 as is_played,
              game_id = 4 as played_yesterday, game_id = 4 as is_back_to_back,
              player_id = 2 as started_lineup_game,
              0 as xg_faced, 0 as goals_against, 0 as shots_faced
          from (values (1), (3), (4), (9)) as games (game_id), (values (1), (2)) as goalies (player_id)
    expect:
      rows:
        - {game_id: 1, player_id: 2, depth_rank: 1, starts_in_past_year: 0}
        - {game_id: 1, player_id: 1, depth_rank: 2, starts_in_past_year: 0}
        - {game_id: 3, player_id: 2, depth_rank: 1, starts_in_past_year: 1}
        - {game_id: 3, player_id: 1, depth_rank: 2, starts_in_past_year: 0}
        - {game_id: 4, player_id: 1, depth_rank: 1, starts_in_past_year: 0}
        - {game_id: 4, player_id: 2, depth_rank: 2, starts_in_past_year: 2}
        - {game_id: 9, player_id: 2, depth_rank: 1, starts_in_past_year: 2}
        - {game_id: 9, player_id: 1, depth_rank: 2, starts_in_past_year: 0}

  - name: an_empty_net_on_a_delayed_penalty_is_not_a_pull
    model: int_winprob_trailing_interval
    given:
      - input: ref('int_winprob_state')
        rows:
          - {game_id: 1, moment: 1, game_seconds: 3000, lead: -1}
          - {game_id: 1, moment: 2, game_seconds: 3550, lead: 0, event_id: 9, event_type: goal}
      - input: ref('fct_event')
        rows:
          - {game_id: 1, period: 3, game_seconds: 3100, event_type: hit, home_net_empty: true, away_net_empty: false}
          - {game_id: 1, period: 3, game_seconds: 3110, event_type: penalty, is_home: false}
          - {game_id: 1, period: 3, game_seconds: 3500, event_type: faceoff, home_net_empty: true, away_net_empty: false}
      - input: ref('fct_stint')
        rows: []
    expect:
      rows:
        - {is_home: true, deficit: 1, start_seconds: 3000, end_seconds: 3550, pull_seconds: 3500}

  # Moments: 1 the opening minute, 2 a home goal on 0.5 xG, 3 a home penalty, 4 a second home penalty,
  # 5 a penalty shot awarded to the away team, 6 the away backup in net, 7 an early empty net,
  # 8 a late empty net while trailing, 9 a late empty net while leading.
  - name: winprob_state_tracks_lead_penalties_goalies_and_pulls
    model: int_winprob_state
    given:
      - input: ref('int_winprob_timeline')
        format: sql
        rows: |
          select
              *, 1 as game_id, nullif(moment, 1) as event_id, 'event' as event_type, 10 as home_goalie_id,
              (moment >= 2)::integer as lead, (moment = 2)::integer as goal_side,
              (moment in (3, 4))::integer as event_calls, (moment >= 3)::integer + (moment >= 4)::integer as game_calls,
              -(moment = 5)::integer as penalty_shot_side, 0 as penalty_shot_side_before,
              empty_net_side as empty_net_side_before,
              if(moment > 2, 2, null) as attempt_order_before, if(moment >= 2, 2, null) as attempt_order,
              lag(box_order) over (order by moment) as box_order_before
          from (values
              (1, 0, null, 0, null), (2, 50, 20, 0, null), (3, 100, 20, 0, 3), (4, 160, 20, 0, 4),
              (5, 900, 20, 0, 4), (6, 1200, 21, 0, 4), (7, 2999, 21, -1, 4), (8, 3500, 21, -1, 4),
              (9, 3550, 21, 1, 4)
          ) as moments (moment, game_seconds, away_goalie_id, empty_net_side, box_order)
      - input: ref('int_winprob_matchup')
        rows:
          - {game_id: 1, home_starter_id: 10, away_starter_id: 20, away_starter_goals_saved: 125, away_starter_xg_faced: 50,
             away_backup_goals_saved: -100, away_backup_xg_faced: 200}
      - input: ref('int_winprob_running_total')
        format: sql
        rows: |
          select
              1 as game_id, 2 as event_order, 0.5 as game_xg, 1 as game_attempts,
              0.5 as away_starter_xg, 1 as away_starter_goals, 1 as away_starter_shots,
              0 as away_backup_xg, 0 as away_backup_goals, 0 as away_backup_shots,
              0 as home_starter_xg, 0 as home_starter_goals, 0 as home_starter_shots,
              0 as home_backup_xg, 0 as home_backup_goals, 0 as home_backup_shots
      - input: ref('xg_prior')
        rows: [{penalty_shot_xg: 0.25}]
      - input: ref('int_penalty_box')
        rows:
          - {game_id: 1, event_order: 3, home_last_out: 220}
          - {game_id: 1, event_order: 4, home_last_out: 280, home_next_to_last_out: 220}
    expect:
      format: csv
      rows: |
        moment,lead_before,lead,game_xg_before,game_xg,away_goalie_id,away_goalie_goals,away_saving_before,away_saving,away_bench_saving,power_play_seconds_before,power_play_seconds,advantage,game_calls_before,penalty_shot_xg,is_pulled
        1,0,0,0,0,20,0,0.5,0.5,-0.25,0,0,0,0,0,false
        2,0,1,0,0.5,20,1,0.5,0.49701,-0.25,0,0,0,0,0,false
        3,1,1,0.5,0.5,20,1,0.49701,0.49701,-0.25,0,120,-1,0,0,false
        4,1,1,0.5,0.5,20,1,0.49701,0.49701,-0.25,60,120,-1.5,1,0,false
        5,1,1,0.5,0.5,20,1,0.49701,0.49701,-0.25,0,0,0,2,-0.25,false
        6,1,1,0.5,0.5,21,0,-0.25,-0.25,0.49701,0,0,0,2,0,false
        7,1,1,0.5,0.5,21,0,-0.25,-0.25,0.49701,0,0,0,2,0,false
        8,1,1,0.5,0.5,21,0,-0.25,-0.25,0.49701,0,0,0,2,0,true
        9,1,1,0.5,0.5,21,0,-0.25,-0.25,0.49701,0,0,0,2,0,false
