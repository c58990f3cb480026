unit_tests:
  - name: flurry_xg_is_conditional_on_no_earlier_goal
    model: fct_shot_xg
    given:
      - input: ref('fct_shot')
        format: csv
        rows: |
          game_id,event_id,event_order,faceoff_order,game_seconds,is_home,is_blocked,is_penalty_shot
          1,1,1,0,10,true,false,false
          1,2,2,0,13,true,true,false
          1,3,3,0,16,true,false,false
          1,4,4,0,20,true,false,false
          1,5,6,5,21,true,false,false
          1,6,7,5,50,true,false,false
      - input: ref('int_shot_xg_serving')
        format: csv
        rows: |
          game_id,event_id,xg
          1,1,0.5
          1,3,0.5
          1,4,0.5
          1,5,0.5
    expect:
      format: csv
      rows: |
        event_id,xg_flurry
        1,0.5
        3,0.25
        4,0.5
        5,0.5
        6,
