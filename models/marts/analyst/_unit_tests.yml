unit_tests:
  - name: shootout_goal_counts_only_in_final_score
    model: int_quality_issue_total
    given:
      - input: ref('stg_nhl__game')
        format: csv
        rows: |
          game_id,home_team_id,away_team_id,home_score,away_score,last_period_type
          1,10,20,1,0,SO
          2,10,20,1,0,OT
      - input: ref('int_event_with_corrections')
        format: sql
        rows: |
          select unnest([1, 2]) as game_id, 'goal' as event_type, 'SO' as period_type, 10 as team_id
      - input: ref('fct_event')
        rows: [{game_id: 1, is_shootout: true}, {game_id: 2, is_shootout: true}]
      - {input: ref('int_game_participant'), format: sql, rows: "select 0 as game_id, 0 as player_id limit 0"}
      - {input: ref('int_game_player'), rows: []}
    expect:
      rows: [{game_id: 2, fault: score_mismatch}]

  - name: high_danger_is_low_slot_or_home_plate_rebound
    model: mart_shot
    given:
      - input: ref('fct_event')
        format: csv
        rows: |
          game_id,event_id,event_type,x,y,is_attempt,is_shootout,is_home,home_goals_before,away_goals_before
          1,1,shot-on-goal,69,9,true,false,true,0,0
          1,2,shot-on-goal,68,9,true,false,true,0,0
          1,3,shot-on-goal,68,9,true,false,true,0,0
          1,4,blocked-shot,80,0,true,false,true,0,0
          1,5,shot-on-goal,40,0,true,false,true,0,0
      - input: ref('fct_shot')
        format: csv
        rows: |
          game_id,event_id,is_rebound
          1,1,false
          1,2,false
          1,3,true
          1,4,false
          1,5,true
      - {input: ref('dim_game'), rows: [{game_id: 1}]}
      - {input: ref('score_venue_weight'), rows: [{is_home: true, score_diff: 0}]}
      - {input: ref('fct_shot_xg'), rows: []}
      - {input: ref('int_game_player'), rows: []}
    expect:
      format: csv
      rows: |
        event_id,is_high_danger
        1,true
        2,false
        3,true
        4,false
        5,false
