unit_tests:
  - name: invalid_shifts_are_repaired_or_marked_unusable
    model: int_shift
    given:
      - input: ref('int_event')
        rows: [{game_id: 1, game_seconds: 3900, is_shootout: false}]
      - input: ref('stg_nhl__roster_spot')
        rows: []
      - input: ref('int_shift_timed')
        format: sql
        rows: |
          select *, 1 as game_id, 'chart' as shift_source, true as is_home
          from (values
              (1, 2, 10, 50, false, null), (1, 2, 10, 50, false, null),
              (2, 1, 0, 30, false, null), (2, 1, 20, 45, false, null),
              (3, 1, 1140, 1175, false, 'shift_without_end'), (4, 1, 300, 300, false, null),
              (5, 1, 300, 330, true, null), (6, 5, 0, 30, false, null),
              (7, null, 0, 30, false, 'shift_without_period')
          ) as shifts (player_id, period, start_clock, end_clock, is_of_another_game, recovered_fault)
    expect:
      format: csv
      rows: |
        player_id,is_usable,fault,start_seconds
        1,true,,1210
        1,false,shift_duplicated,1250
        2,true,,0
        2,true,shift_overlapping,30
        3,true,shift_without_end,1140
        4,false,shift_of_no_length,300
        5,false,shift_of_another_game,300
        6,false,shift_outside_play,4800
        7,false,shift_without_time,

  - name: one_unparseable_shift_field_is_recovered
    model: int_shift_timed
    given:
      - input: ref('stg_nhl__shift')
        format: csv
        rows: |
          game_id,shift_source,is_home,player_id,period,start_time,end_time,duration
          1,chart,true,1,1,19:00,,00:35
          1,chart,true,2,1,,10:00,00:40
          1,chart,true,3,1,00:00,00:00,20:00
          1,chart,true,4,1,19:00,01:00,44:09
          1,chart,true,5,1,09:00,08:00,
          1,chart,true,6,2,04:00,05:00,01:00
          1,chart,true,7,,05:00,06:00,01:00
          1,chart,true,8,2,06:00,07:00,01:00
          1,chart,true,9,,12:00,13:00,01:00
    expect:
      format: csv
      rows: |
        player_id,period,start_clock,end_clock,recovered_fault
        1,1,1140,1175,shift_without_end
        2,1,560,600,shift_without_start
        3,1,0,1200,shift_without_end
        4,1,1140,1260,shift_without_end
        5,1,540,,shift_without_end
        6,2,240,300,
        7,2,300,360,shift_without_period
        8,2,360,420,
        9,,720,780,shift_without_period

  - name: excess_skaters_are_ranked_by_involvement_and_shift_start
    model: int_event_lineup
    given:
      - input: ref('int_event_strength')
        format: sql
        rows: |
          select
              *, 1 as game_id, 1 as stint_number, 1 as away_skaters, null::integer as faceoff_winner_id,
              null::integer as faceoff_loser_id, null::integer as hitter_id, null::integer as hittee_id
          from (values
              (1, 3, 1, false), (2, 2, 4, false), (3, 3, null, true), (4, 2, 1, false), (5, 4, 1, false)
          ) as events (event_id, home_skaters, shooter_id, is_after_change)
      - input: ref('fct_stint')
        rows: [{game_id: 1, stint_number: 1, start_seconds: 50, home_skater_ids: "[1, 2, 3, 4]", away_skater_ids: "[9]"}]
      - {input: ref('dim_game'), rows: [{game_id: 1, shift_source: chart}]}
      - input: ref('int_shift')
        format: sql
        rows: |
          select *, 1 as game_id, 'chart' as shift_source, true as is_usable, 90 as end_seconds
          from (values (1, 0), (2, 10), (3, 10), (4, 50), (9, 0)) as shifts (player_id, start_seconds)
    expect:
      format: csv
      rows: |
        event_id,home_skater_ids,away_skater_ids
        1,"[1, 2, 3]",[9]
        2,"[1, 4]",[9]
        3,"[2, 3, 4]",[9]
        4,"[1, 2, 3]",[9]
        5,"[1, 2, 3, 4]",[9]

  - name: stint_ends_at_line_change_goal_and_period_end
    model: int_lineup
    given:
      - input: ref('dim_game')
        rows: [{game_id: 1, has_shifts: true, shift_source: chart}]
      - input: ref('int_event')
        rows: [{game_id: 1, event_type: goal, is_home: true, game_seconds: 700, is_shootout: false}]
      - input: ref('int_shift')
        format: csv
        rows: |
          game_id,shift_source,is_usable,is_goalie,is_home,player_id,start_seconds,end_seconds
          1,chart,true,false,true,1,0,300
          1,chart,true,false,true,2,300,1200
          1,chart,true,false,true,2,1200,1250
          1,chart,true,false,false,3,0,600
          1,chart,true,false,false,3,600,1200
          1,chart,true,false,false,3,1200,1250
          1,report,true,false,false,4,0,100
    expect:
      format: csv
      rows: |
        period,start_seconds,end_seconds,home_skater_ids,home_goals_before
        1,0,300,[1],0
        1,300,700,[2],0
        1,700,1200,[2],1
        2,1200,1250,[2],1

  - name: goalie_without_opening_shift_is_in_net_until_pulled
    model: fct_stint
    given:
      - input: ref('int_lineup')
        format: sql
        rows: |
          select
              *, 1 as game_id, 1 as period, start_seconds + 30 as end_seconds,
              [6, 7, 8, 9, 10] as away_skater_ids, 32 as away_goalie_id,
              0 as home_goals_before, 0 as away_goals_before
          from (values
              (1, 0, [1, 2, 3, 4, 5], null),
              (2, 30, [1, 2, 3, 4], 31),
              (3, 60, [1, 2, 3, 4, 5], null)
          ) as lineups (stint_number, start_seconds, home_skater_ids, home_goalie_id)
      - {input: ref('int_event'), rows: []}
      - {input: ref('dim_game'), rows: []}
    expect:
      format: csv
      rows: |
        stint_number,home_goalie_id,home_net_empty,strength_state
        1,31,false,5v5
        2,31,false,4v5
        3,,true,5v5

  - name: html_reports_replace_empty_or_truncated_chart
    model: dim_game
    given:
      - input: ref('stg_nhl__game')
        rows: [{game_id: 1}, {game_id: 2}, {game_id: 3}]
      - input: ref('int_event')
        format: sql
        rows: select unnest([1, 2, 3]) as game_id, 100 as game_seconds, false as is_shootout
      - input: ref('int_shift')
        format: sql
        rows: |
          select *, true as is_usable, false as is_goalie, 0 as start_seconds
          from (values
              (1, 'chart', 100), (1, 'report', 100), (2, 'chart', 30), (2, 'report', 100),
              (3, 'chart', 30)
          ) as sources (game_id, shift_source, end_seconds),
              (values (true), (false)) as sides (is_home), range(5)
    expect:
      format: csv
      rows: |
        game_id,has_shifts,shift_source
        1,true,chart
        2,true,report
        3,false,
