models:
  - name: mart_rapm
    description: >
      One row for each pool of seasons and skater, with his effect on the rates of attempts and xG
      once teammates, opponents and situation are controlled for.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, player_id]}}
      - expression_is_true: {arguments: {condition: "cf60_se >= 0 and xga60_se >= 0"}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: player_id, data_type: integer, description: '{{ doc("player_id") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: position, data_type: varchar, description: '{{ doc("position") }}'}
      - {name: seasons_pooled, data_type: integer, description: '{{ doc("players_seasons_pooled") }}'}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("players_is_provisional") }}'}
      - {name: is_active, data_type: boolean, description: "Whether he played in the pool's last season."}
      - {name: evidence, data_type: varchar, description: "`enough`, or `not enough evidence` under 300 minutes at 5v5, where the rating is mostly its prior."}
      - {name: toi_seconds, data_type: integer, description: "His time at 5v5 in the pool, with both goalies in."}
      - {name: cf60, data_type: double, description: "Attempts per 60 that he adds for his team at 5v5, against the average at his position. Positive is good."}
      - {name: cf60_se, data_type: double, description: "The standard error of `cf60`."}
      - {name: ca60, data_type: double, description: "Attempts per 60 that he takes from the opponent at 5v5, against the average at his position. Positive is good."}
      - {name: ca60_se, data_type: double, description: "The standard error of `ca60`."}
      - {name: xgf60, data_type: double, description: "xG per 60 that he adds for his team at 5v5, against the average at his position. Positive is good."}
      - {name: xgf60_se, data_type: double, description: "The standard error of `xgf60`."}
      - {name: xga60, data_type: double, description: "xG per 60 that he takes from the opponent at 5v5, against the average at his position. Positive is good."}
      - {name: xga60_se, data_type: double, description: "The standard error of `xga60`."}
      - {name: pp_toi_seconds, data_type: integer, description: "His time on the power play in the pool, with both goalies in."}
      - {name: pp_cf60, data_type: double, description: "Attempts per 60 that he adds for his team on the power play, against the average at his position. Positive is good."}
      - {name: pp_cf60_se, data_type: double, description: "The standard error of `pp_cf60`."}
      - {name: pp_xgf60, data_type: double, description: "xG per 60 that he adds for his team on the power play, against the average at his position. Positive is good."}
      - {name: pp_xgf60_se, data_type: double, description: "The standard error of `pp_xgf60`."}
      - {name: sh_toi_seconds, data_type: integer, description: "His time short-handed in the pool, with both goalies in."}
      - {name: sh_ca60, data_type: double, description: "Attempts per 60 that he takes from the opponent short-handed, against the average at his position. Positive is good."}
      - {name: sh_ca60_se, data_type: double, description: "The standard error of `sh_ca60`."}
      - {name: sh_xga60, data_type: double, description: "xG per 60 that he takes from the opponent short-handed, against the average at his position. Positive is good."}
      - {name: sh_xga60_se, data_type: double, description: "The standard error of `sh_xga60`."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_rapm_reliability
    description: >
      One row for each pool, strength, measure and side, with how well RAPM agrees between odd and
      even games, beside raw on-ice rates.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, strength, measure, side]}}
      - expression_is_true: {arguments: {condition: "reliability between 0 and 1"}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: strength, data_type: varchar, description: "`5v5` or `pp`, whose defence is the penalty kill."}
      - {name: measure, data_type: varchar, description: '{{ doc("players_measure") }}'}
      - {name: side, data_type: varchar, description: "`offence`, `defence` or their sum, `net`."}
      - {name: players, data_type: integer, description: "Skaters evaluated: those with 500 minutes at 5v5, or 100 on special teams."}
      - {name: reliability, data_type: double, description: "The halves' correlation, stepped up to the whole by Spearman-Brown. Null under 10 skaters."}
      - {name: plain_reliability, data_type: double, description: "The same with position as the only covariate. Usage and style are stable, so they raise `reliability`."}
      - {name: raw_reliability, data_type: double, description: "The same for raw on-ice rates."}
      - {name: penalty, data_type: double, description: "The ridge penalty selected on held-out games, in hours of ice time."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_rapm_prediction
    description: >
      One row for each season, measure and cohort, with how well 5v5 ratings predict the net on-ice
      rate of the next imported season, among skaters with 500 minutes in both.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, measure, cohort]}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: next_season, data_type: integer, description: "The predicted season."}
      - {name: measure, data_type: varchar, description: '{{ doc("players_measure") }}'}
      - {name: cohort, data_type: varchar, description: "`all`, or `changed teams` for those whose main team changed."}
      - {name: players, data_type: integer, description: "Skaters in the cohort."}
      - {name: rapm_correlation, data_type: double, description: "The correlation of net RAPM with the next net rate."}
      - {name: raw_correlation, data_type: double, description: "The correlation of the season's raw net rate with the next."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_player_skill
    description: >
      One row for each pool, player and component that passes mart_skill_gate, with his effect on
      the log-odds of a goal beyond xG.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, player_id, component]}}
      - expression_is_true: {arguments: {condition: "se > 0"}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: player_id, data_type: integer, description: '{{ doc("player_id") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: position, data_type: varchar, description: '{{ doc("position") }}'}
      - {name: component, data_type: varchar, description: '{{ doc("players_skill_component") }}'}
      - {name: rating, data_type: double, description: "Log-odds against the league's average. Positive is good, and 0.1 is about 9% of goals."}
      - {name: se, data_type: double, description: "The rating's standard error."}
      - {name: prior_sd, data_type: double, description: "The estimated standard deviation of true talent about each player's prior mean."}
      - {name: shots, data_type: integer, description: "The pool's unblocked attempts in which he had this role."}
      - {name: seasons_pooled, data_type: integer, description: '{{ doc("players_seasons_pooled") }}'}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("players_is_provisional") }}'}
      - {name: is_in_sample, data_type: boolean, description: '{{ doc("players_is_in_sample") }}'}
      - {name: evidence, data_type: varchar, description: "`enough`, or `not enough evidence` under 100 shots for finishing and 500 for the rest."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_skill_gate
    description: >
      One row for each component of the skill layer, with the held-out evidence that decides whether
      it is published.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [component]}}
    columns:
      - {name: component, data_type: varchar, description: '{{ doc("players_skill_component") }}'}
      - {name: shots, data_type: integer, description: "Shots evaluated, each with ratings fitted on earlier games only."}
      - {name: persistence, data_type: double, description: "The correlation of ratings from odd games with those from even games."}
      - {name: persistence_low, data_type: double, description: "The one-sided 95% lower bound of `persistence`."}
      - {name: lift, data_type: double, description: "Log loss saved per shot, on top of the components before it."}
      - {name: lift_low, data_type: double, description: "The one-sided 95% lower bound of `lift`."}
      - {name: lift_high, data_type: double, description: "The one-sided 95% upper bound of `lift`."}
      - {name: control_lift, data_type: double, description: "The lift with players permuted across shots, which should not be positive."}
      - {name: is_persistent, data_type: boolean, description: "Whether `persistence_low` is above zero."}
      - {name: is_predictive, data_type: boolean, description: "Whether `lift_low` is above zero."}
      - {name: is_control_clean, data_type: boolean, description: "Whether the control's lift is below three of its standard errors."}
      - {name: ships, data_type: boolean, description: "Whether `is_persistent`, `is_predictive` and `is_control_clean` are all true."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_player_value
    description: >
      One row for each regular season and player, with the goals and wins that his pooled ratings
      were worth over his time and shots in that season.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, player_id]}}
      - expression_is_true: {arguments: {condition: "war between war_low and war_high"}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: player_id, data_type: integer, description: '{{ doc("player_id") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: position, data_type: varchar, description: '{{ doc("position") }}'}
      - {name: teams, data_type: varchar, description: "His teams, in order."}
      - {name: games_played, data_type: integer, description: '{{ doc("players_games_played") }}'}
      - {name: games_without_shifts, data_type: integer, description: '{{ doc("players_games_without_shifts") }}'}
      - {name: toi_seconds, data_type: integer, description: "Time on ice at all strengths."}
      - {name: ev_offence, data_type: double, description: '{{ doc("players_ev_offence") }}'}
      - {name: ev_defence, data_type: double, description: '{{ doc("players_ev_defence") }}'}
      - {name: power_play, data_type: double, description: '{{ doc("players_power_play") }}'}
      - {name: penalty_kill, data_type: double, description: '{{ doc("players_penalty_kill") }}'}
      - {name: finishing, data_type: double, description: '{{ doc("players_finishing") }}'}
      - {name: saving, data_type: double, description: '{{ doc("players_saving") }}'}
      - {name: penalties, data_type: double, description: '{{ doc("players_penalties") }}'}
      - {name: gaa, data_type: double, description: '{{ doc("players_gaa") }}'}
      - {name: gaa_low, data_type: double, description: '{{ doc("players_gaa_low") }}'}
      - {name: gaa_high, data_type: double, description: '{{ doc("players_gaa_high") }}'}
      - {name: gar, data_type: double, description: '{{ doc("players_gar") }}'}
      - {name: gar_low, data_type: double, description: '{{ doc("players_gar_low") }}'}
      - {name: gar_high, data_type: double, description: '{{ doc("players_gar_high") }}'}
      - {name: war, data_type: double, description: '{{ doc("players_war") }}'}
      - {name: war_low, data_type: double, description: '{{ doc("players_war_low") }}'}
      - {name: war_high, data_type: double, description: '{{ doc("players_war_high") }}'}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("players_is_provisional") }}'}
      - {name: is_in_sample, data_type: boolean, description: '{{ doc("players_is_in_sample") }}'}
      - {name: evidence, data_type: varchar, description: "`enough`, or `not enough evidence` under 300 minutes or with no total."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_team_talent
    description: >
      One row for each regular season and team, with the value that its players earned while with
      it.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, team]}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: team, data_type: varchar, description: '{{ doc("team") }}'}
      - {name: games_played, data_type: integer, description: '{{ doc("players_games_played") }}'}
      - {name: games_without_shifts, data_type: integer, description: '{{ doc("players_games_without_shifts") }}'}
      - {name: goal_difference, data_type: integer, description: "Actual goals for minus against, without shootouts."}
      - {name: ev_offence, data_type: double, description: '{{ doc("players_ev_offence") }}'}
      - {name: ev_defence, data_type: double, description: '{{ doc("players_ev_defence") }}'}
      - {name: power_play, data_type: double, description: '{{ doc("players_power_play") }}'}
      - {name: penalty_kill, data_type: double, description: '{{ doc("players_penalty_kill") }}'}
      - {name: finishing, data_type: double, description: '{{ doc("players_finishing") }}'}
      - {name: saving, data_type: double, description: '{{ doc("players_saving") }}'}
      - {name: penalties, data_type: double, description: '{{ doc("players_penalties") }}'}
      - {name: gaa, data_type: double, description: '{{ doc("players_gaa") }}'}
      - {name: gaa_low, data_type: double, description: '{{ doc("players_gaa_low") }}'}
      - {name: gaa_high, data_type: double, description: '{{ doc("players_gaa_high") }}'}
      - {name: gar, data_type: double, description: '{{ doc("players_gar") }}'}
      - {name: gar_low, data_type: double, description: '{{ doc("players_gar_low") }}'}
      - {name: gar_high, data_type: double, description: '{{ doc("players_gar_high") }}'}
      - {name: war, data_type: double, description: '{{ doc("players_war") }}'}
      - {name: war_low, data_type: double, description: '{{ doc("players_war_low") }}'}
      - {name: war_high, data_type: double, description: '{{ doc("players_war_high") }}'}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_replacement_level
    description: >
      One row for each season, position and component, with the mean rating of replacement-level
      players.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season, position, component]}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: position, data_type: varchar, description: "F, D or G."}
      - {name: component, data_type: varchar, description: "A component of mart_player_value."}
      - {name: players, data_type: integer, description: "The season's replacement players, once for each of their teams."}
      - {name: rating, data_type: double, description: "Their mean rating over the pool: goals per 60, or log-odds for finishing and saving."}
      - {name: xg_release, data_type: varchar, description: '{{ doc("xg_release") }}'}

  - name: mart_value_baseline
    description: >
      One row for each pool, with the value in goals of a win and of a penalty.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [season]}}
      - expression_is_true: {arguments: {condition: "goals_per_win > 0"}}
    columns:
      - {name: season, data_type: integer, description: '{{ doc("players_season") }}'}
      - {name: games, data_type: integer, description: "The pool's regular-season games."}
      - {name: goals_per_win, data_type: double, description: "The goal difference that goes with one more win, across team-seasons."}
      - {name: goals_per_penalty, data_type: double, description: "The net goals of a power play."}
