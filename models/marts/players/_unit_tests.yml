unit_tests:
  - name: component_goals_are_rating_times_exposure_and_replacement_is_third_goalie
    model: int_player_value_component
    given:
      - input: ref('int_player_usage')
        format: csv
        rows: |
          season,game_type,team,player_id,position,toi_seconds,ev_seconds,pp_seconds,sh_seconds,goals_per_log_odds
          1,regular,AAA,1,C,14400,7200,3600,0,8
          1,playoff,AAA,1,C,3600,3600,0,0,8
          1,regular,AAA,2,G,9000,,,,16
          1,regular,AAA,3,G,6000,,,,8
          1,regular,AAA,4,G,3000,,,,4
      - input: source('players', 'rapm_rating')
        format: csv
        rows: |
          season,player_id,strength,side,xg,xg_se
          1,1,5v5,offence,0.5,0.25
          1,1,5v5,defence,-0.25,0.25
          1,1,pp,offence,2,1
          1,1,pp,defence,1,1
      - input: ref('mart_player_skill')
        format: csv
        rows: |
          season,player_id,component,rating,se
          1,1,finishing,0.25,0.125
          1,1,supporting,1,1
          1,2,saving,0.25,0.125
          1,3,saving,0,0.125
          1,4,saving,-0.5,0.25
      - input: source('players', 'penalty_rating')
        rows: [{season: 1, player_id: 1, drawn: 1.5, taken: -0.5, drawn_se: 3, taken_se: 4}]
      - input: ref('mart_value_baseline')
        rows: [{season: 1, goals_per_penalty: 0.25}]
      - input: ref('int_season_pool')
        rows: [{season: 1, member_season: 1}]
    expect:
      format: csv
      rows: |
        player_id,component,goals,goals_se,is_replacement,replacement_goals
        1,ev_offence,1,0.5,false,0
        1,ev_defence,-0.5,0.5,false,0
        1,power_play,2,1,false,0
        1,penalty_kill,0,0,false,0
        1,finishing,2,1,false,0
        1,penalties,1,5,false,0
        2,saving,4,2,false,-8
        3,saving,0,1,false,-4
        4,saving,-2,1,true,-2

  # Player 1 was traded: his ev_offence errors add linearly (10 + 20), and then in quadrature with
  # finishing (40), to 50. Player 2 has no even-strength value, and player 3 is a goalie.
  - name: war_is_goals_above_replacement_per_win_and_needs_even_strength_or_saving
    model: mart_player_value
    given:
      - input: ref('int_player_usage')
        format: csv
        rows: |
          season,game_type,team,player_id,position,first_game_id,games_played,games_with_shifts,toi_seconds
          1,regular,ZZZ,1,C,1,10,10,9000
          1,regular,AAA,1,C,50,10,8,9000
          1,regular,AAA,2,L,1,30,30,30000
          1,regular,AAA,3,G,1,4,4,17999
      - input: ref('int_player_value_component')
        format: csv
        rows: |
          season,team,player_id,component,goals,goals_se,replacement_goals
          1,ZZZ,1,ev_offence,2,10,-1
          1,AAA,1,ev_offence,4,20,-2
          1,AAA,1,finishing,2,40,-1
          1,AAA,2,finishing,5,1,0
          1,AAA,3,saving,-2,0,-4
      - input: ref('int_season_pool')
        rows: [{season: 1, member_season: 1}]
      - input: source('players', 'skill_evidence')
        rows: [{season: 1, xg_release: default-1}]
      - input: ref('mart_value_baseline')
        rows: [{season: 1, goals_per_win: 4}]
      - {input: ref('dim_player'), rows: []}
    expect:
      format: csv
      rows: |
        player_id,teams,games_without_shifts,gaa,gar,war,war_low,war_high,evidence
        1,"ZZZ, AAA",2,8,12,3,-21.5,27.5,enough
        2,AAA,0,,,,,,not enough evidence
        3,AAA,0,-2,2,0.5,0.5,0.5,not enough evidence
