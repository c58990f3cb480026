# dbt cannot introspect the columns of an ephemeral model, so those inputs use `format: sql`.
unit_tests:
  - name: valid_correction_sets_or_nulls_field_and_invalid_is_skipped
    model: int_event_with_corrections
    overrides:
      macros:
        list_correctable_fields: {x: integer, shot_type: varchar}
    given:
      - input: ref('stg_nhl__event')
        rows:
          - {game_id: 1, event_id: 1, x: 5, shot_type: slap}
          - {game_id: 1, event_id: 2, x: 5, shot_type: slap}
          - {game_id: 2, event_id: 1, x: 5, shot_type: slap}
      - input: ref('stg_nhl__correction')
        rows:
          - {game_id: 1, event_id: 1, field: x, value: "-70"}
          - {game_id: 1, event_id: 1, field: shot_type, value: null}
          - {game_id: 1, event_id: 2, field: x, value: left}
          - {game_id: 1, event_id: 2, field: speed, value: "90"}
    expect:
      rows:
        - {game_id: 1, event_id: 1, x: -70, shot_type: null}
        - {game_id: 1, event_id: 2, x: 5, shot_type: slap}
        - {game_id: 2, event_id: 1, x: 5, shot_type: slap}

  - name: events_are_deduplicated_timed_and_assigned_to_shooter_team
    model: int_event_parsed
    given:
      - input: ref('int_event_with_corrections')
        format: sql
        rows: |
          from staging.stg_nhl__event where false
          union all by name
          select 1 as game_id, event_id as sort_order, * from (values
              (1, 2, 'REG', '01:30', 'shot-on-goal', 10, 11, null),
              (1, 2, 'REG', '01:30', 'shot-on-goal', 10, 11, null),
              (2, 2, 'REG', '', 'never-seen-before', 10, null, null),
              (3, 2, 'REG', '02:00', 'goal', 10, null, 21),
              (4, 5, 'OT', '00:10', 'goal', 10, null, 11),
              (5, 5, 'SO', '00:00', 'goal', 10, null, 11)
          ) as events (
              event_id, period, period_type, time_in_period, event_type, team_id,
              shooting_player_id, scoring_player_id
          )
      - input: ref('stg_nhl__game')
        rows: [{game_id: 1, home_team_id: 10, away_team_id: 20}]
      - input: ref('stg_nhl__roster_spot')
        rows:
          - {game_id: 1, player_id: 11, is_home: true}
          - {game_id: 1, player_id: 21, is_home: false}
    expect:
      format: csv
      rows: |
        event_id,event_type,game_seconds,is_shootout,shooter_id,is_home
        1,shot-on-goal,1290,false,11,true
        2,never-seen-before,1290,false,,true
        3,goal,1320,false,21,false
        4,goal,4810,false,11,true
        5,goal,3900,true,11,true

  - name: events_sort_by_clock_with_goal_before_stoppage
    model: int_event_order
    given:
      - input: ref('int_event_parsed')
        format: sql
        rows: |
          select
              *, 1 as game_id, 1 as period, event_id as sort_order, true as is_home,
              event_type in ('goal', 'shot-on-goal') as is_attempt, false as is_shootout,
              null::varchar as penalty_type, 30 as goalie_in_net_id,
              period_seconds as game_seconds, false as has_invalid_clock
          from (values
              (10, 50, 'hit', '1551'),
              (20, 40, 'shot-on-goal', '1551'),
              (30, 60, 'stoppage', '1551'),
              (40, 60, 'goal', '1551'),
              (50, 60, 'faceoff', '1551'),
              (60, 90, 'goal', '1010')
          ) as events (event_id, period_seconds, event_type, situation_code)
    expect:
      format: csv
      rows: |
        event_id,event_order,home_goals_before,is_after_change,is_penalty_shot
        20,1,0,false,false
        10,2,0,false,false
        40,3,0,false,false
        30,4,1,false,false
        50,5,1,true,false
        60,6,1,false,true

  - name: coordinates_are_oriented_by_attack_direction
    model: int_event
    given:
      - input: ref('int_event_order')
        format: sql
        rows: |
          select *, 1 as game_id, 5 as recorded_y
          from (values (1, true, -70, 'O'), (2, true, 80, 'D'), (3, false, 75, 'O'), (4, false, null, 'O'))
              as events (event_id, is_home, recorded_x, team_zone_code)
      - input: ref('int_event_direction')
        format: sql
        rows: select 1 as game_id, unnest([1, 2, 3, 4]) as event_id, -1 as home_direction
    expect:
      format: csv
      rows: |
        event_id,x,y,zone
        1,70,-5,O
        2,-80,-5,D
        3,75,5,O
        4,,5,O

  - name: overtime_penalty_uses_season_overtime_format
    model: int_event_strength_candidates
    given:
      - input: ref('int_event')
        format: sql
        rows: |
          select * replace (
              games.id as game_id, games.type as game_type, events.number as event_id,
              events.number as event_order, 4 as period, 3650 as game_seconds,
              false as is_shootout, false as is_penalty_shot
          )
          from (values
              (2014020001, 'regular'), (2015020001, 'regular'),
              (2019030016, 'playoff'), (2019030021, 'playoff')
          ) as games (id, type)
          cross join (values (1), (3)) as events (number)
          left join intermediate.int_event on false
      - {input: ref('fct_stint'), rows: []}
      - input: ref('int_penalty_box')
        rows:
          - {game_id: 2014020001, event_order: 2, home_last_out: 3700}
          - {game_id: 2015020001, event_order: 2, home_last_out: 3700}
          - {game_id: 2019030016, event_order: 2, home_last_out: 3700}
          - {game_id: 2019030021, event_order: 2, home_last_out: 3700}
    expect:
      format: csv
      rows: |
        game_id,event_id,home_skaters_by_penalties,away_skaters_by_penalties
        2014020001,1,4,4
        2014020001,3,3,4
        2015020001,1,3,3
        2015020001,3,3,4
        2019030016,1,3,3
        2019030016,3,3,4
        2019030021,1,5,5
        2019030021,3,4,5

  - name: shot_uses_ending_stint_and_faceoff_uses_starting_stint
    model: int_event_strength_candidates
    given:
      - input: ref('int_event')
        format: csv
        rows: |
          game_id,event_id,event_order,period,game_seconds,is_after_change,is_shootout,is_penalty_shot,situation_code
          1,1,1,1,40,false,false,false,1551
          1,2,3,1,40,true,false,false,0641
      - input: ref('fct_stint')
        rows:
          - {game_id: 1, period: 1, stint_number: 1, start_seconds: 0, end_seconds: 40}
          - {game_id: 1, period: 1, stint_number: 2, start_seconds: 40, end_seconds: 90}
      - input: ref('int_penalty_box')
        rows: [{game_id: 1, event_order: 2, home_last_out: 160}]
    expect:
      format: csv
      rows: |
        event_id,stint_number,home_skaters_by_code,away_skaters_by_code,away_empty_by_code,home_skaters_by_penalties
        1,1,5,5,false,5
        2,2,4,5,true,4

  - name: stale_situation_code_is_overridden_and_blocked_shot_has_goalie
    model: int_event_strength
    given:
      - input: ref('int_event_strength_candidates')
        format: sql
        rows: |
          select
              *, 1 as game_id, event_id as event_order, true as is_home, true as is_attempt,
              false as has_code_changed, false as is_shootout, false as is_penalty_shot,
              false as is_carried_over, false as is_penalty_expiring, false as home_empty_by_code,
              false as home_empty_by_shifts, false as away_empty_by_shifts,
              5 as home_skaters_by_code, 5 as home_skaters_by_shifts, 5 as home_skaters_by_penalties,
              50 + away_skaters_by_code as strength_by_code, 50 + away_skaters_by_shifts as strength_by_shifts,
              50 + away_skaters_by_penalties as strength_by_penalties, 31 as home_goalie_by_shifts,
              32 as away_goalie_by_shifts, 31 as home_goalie_last_seen, 32 as away_goalie_last_seen
          from (values
              (1, 'shot-on-goal', 32, 4, 5, 5, false),
              (2, 'shot-on-goal', 32, 4, 5, 4, false),
              (3, 'shot-on-goal', 32, 5, 5, 5, true),
              (4, 'blocked-shot', null, 5, 5, 5, false),
              (5, 'goal', null, 5, 5, 5, false)
          ) as events (
              event_id, event_type, goalie_in_net_id, away_skaters_by_code, away_skaters_by_shifts, away_skaters_by_penalties,
              away_empty_by_code
          )
      - {input: ref('int_event'), rows: []}
      - {input: ref('stg_nhl__roster_spot'), rows: []}
    expect:
      format: csv
      rows: |
        event_id,away_skaters,away_net_empty,away_goalie_id,strength_source
        1,5,false,32,shifts
        2,4,false,32,code
        3,5,false,32,code
        4,5,false,32,code
        5,6,true,,code

  - name: goal_without_shot_type_is_not_on_goal_from_2022
    model: fct_event
    given:
      - input: ref('int_event_lineup')
        format: sql
        rows: |
          select
              *, 5 as home_skaters, 5 as away_skaters, false as home_net_empty,
              false as away_net_empty, 'code' as strength_source, 31 as home_goalie_id,
              32 as away_goalie_id, 1 as stint_number, [11] as home_skater_ids, [21] as away_skater_ids
          from (
              from intermediate.int_event where false
              union all by name
              select *, 'goal' as event_type, true as is_home, 32 as goalie_in_net_id
              from (values (1, 1, null), (2, 2, null), (2, 3, 'wrist'))
                  as events (game_id, event_id, shot_type)
          )
      - input: ref('dim_game')
        rows:
          - {game_id: 1, season: 20202021, home_team: ARI}
          - {game_id: 2, season: 20242025, home_team: UTA}
    expect:
      format: csv
      rows: |
        event_id,team,x,is_goal,is_on_goal
        1,ARI,,true,true
        2,UTA,,true,false
        3,UTA,,true,true

  - name: power_play_goal_ends_minor_but_not_major
    model: int_penalty_box
    given:
      - input: ref('int_event')
        format: csv
        rows: |
          game_id,event_order,game_seconds,event_type,is_home,penalty_type,penalty_minutes,is_shootout,is_penalty_shot
          1,1,100,penalty,true,MIN,2,false,false
          1,2,130,goal,false,,,false,false
          1,3,500,penalty,true,MAJ,5,false,false
          1,4,530,goal,false,,,false,false
    expect:
      format: csv
      rows: |
        event_order,home_last_out,power_plays_given
        1,220,1
        2,129,0
        3,800,1
        4,800,0
