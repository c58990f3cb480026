unit_tests:
  - name: soccer_caps_lead_is_the_difference_between_squads
    model: int_soccer_fixture_feature
    given:
      - input: ref('int_soccer_fixture')
        rows:
          - {edition: cup, team_key: a, opponent_key: b}
          - {edition: cup, team_key: a, opponent_key: no squad}
      - input: ref('int_soccer_player_feature')
        rows:
          - {edition: cup, team_key: a, squad_caps_over_field: 1.5}
          - {edition: cup, team_key: b, squad_caps_over_field: -0.5}
          - {edition: other cup, team_key: b, squad_caps_over_field: 4}
    expect:
      rows:
        - {opponent_key: b, caps_lead: 2}
        - {opponent_key: no squad, caps_lead: null}

  - name: soccer_history_stops_the_day_before_the_tournament
    model: int_soccer_team_history
    given:
      - input: ref('int_soccer_squad')
        rows: [{edition: cup, tournament_key: cup, cutoff: 2030-06-11}]
      - input: ref('int_soccer_team_match')
        format: csv
        rows: |
          date,team_key,opponent_key,goals
          2030-06-08,a,b,2
          2030-06-09,a,b,
          2030-06-10,a,b,1
          2030-06-11,a,b,3
      - input: ref('int_soccer_record')
        format: csv
        rows: |
          kind,date,team_key,player,is_penalty,is_own_goal
          goal,2030-06-08,a,One of two,true,false
          goal,2030-06-10,a,The only one,true,false
    expect:
      rows:
        - {date: 2030-06-08, matches_ago: 2, penalty_goals: null}
        - {date: 2030-06-10, matches_ago: 1, penalty_goals: 1}

  - name: soccer_groups_end_where_the_knockouts_begin
    model: int_soccer_fixture
    given:
      - input: ref('int_soccer_squad')
        rows: [{edition: cup, tournament_key: cup, cutoff: 2030-06-11, last_day: 2030-07-11}]
      - input: ref('int_soccer_team_match')
        format: csv
        rows: |
          tournament_key,date,team_key,opponent_key
          cup,2030-06-11,a,b
          cup,2030-06-11,b,a
          cup,2030-06-14,a,c
          cup,2030-06-14,c,a
          cup,2030-06-17,b,c
          cup,2030-06-17,c,b
          cup,2030-06-21,a,b
          cup,2030-06-21,b,a
          friendly,2030-06-12,a,d
    expect:
      format: csv
      rows: |
        date,team_key,is_group_match
        2030-06-11,a,true
        2030-06-11,b,true
        2030-06-14,a,true
        2030-06-14,c,true
        2030-06-17,b,true
        2030-06-17,c,true
        2030-06-21,a,false
        2030-06-21,b,false

  - name: soccer_injuries_follow_the_latest_report
    model: int_soccer_player_optional_input
    given:
      - input: ref('int_soccer_squad')
        rows: [{player_key: recovered}, {player_key: hurt}, {player_key: long ago}]
      - {input: "ref('int_soccer_player_timeline')", rows: []}
      - {input: "ref('int_soccer_player_role')", rows: []}
      - input: ref('int_soccer_record_before_cutoff')
        format: csv
        rows: |
          kind,player_key,cutoff,date,status,availability,return_date
          injury,recovered,2030-06-11,2030-05-01,out,,
          injury,recovered,2030-06-11,2030-06-01,fit,,
          injury,hurt,2030-06-11,2030-06-01,out,0.5,2030-06-20
          injury,long ago,2030-06-11,2030-01-01,out,,
    expect:
      rows:
        - {player_key: recovered, injured_availability: 1, injured_until: 2031-06-11}
        - {player_key: hurt, injured_availability: 0.5, injured_until: 2030-06-20}
        - {player_key: long ago, injured_availability: 0, injured_until: 2030-06-11}
