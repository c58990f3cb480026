exposures:
  - name: xg_fit
    label: The xG sidecar
    type: ml
    description: Trains on fct_shot once the gates pass, and scores it walk-forward.
    owner: {name: rinkhouse}
    # `rinkhouse build` adds every model that has this tag to `depends_on`.
    config: {tags: [xg_features]}
    depends_on: [ref('fct_shot'), ref('int_game_revision'), ref('int_team_shot_5v5'), ref('xg_starter'), ref('xg_prior')]

models:
  - name: fct_shot_xg
    description: >
      One row for each unblocked attempt, with its goal probability and the model that produced it.
      Everything but the keys is null until `rinkhouse build` has scored the game.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [game_id, event_id]}}
      - expression_is_true:
          name: xg_is_a_probability_trained_on_earlier_dates
          arguments:
            condition: >
              xg > 0 and xg < 1 and xg_flurry <= xg
              and (scoring_method != 'walk_forward' or trained_through < game_date)
    columns:
      - name: game_id
        data_type: bigint
        description: "{{ doc('game_id') }}"
        data_tests: [{relationships: {arguments: {to: ref('dim_game'), field: game_id}}}]
      - {name: event_id, data_type: integer, description: "{{ doc('event_id') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: game_date, data_type: date, description: "{{ doc('game_date') }}"}
      - {name: xg, data_type: double, description: "The probability that an average shooter scores this on an average goalie."}
      - {name: xg_flurry, data_type: double, description: "`xg` times the probability that no earlier shot of its flurry scored."}
      - {name: xg_release, data_type: varchar, description: "{{ doc('xg_release') }}"}
      - {name: model_version, data_type: varchar, description: "{{ doc('xg_model_version') }}"}
      - {name: trained_from, data_type: date, description: "The first game that the model was trained on."}
      - {name: trained_through, data_type: date, description: "The last game that the model was trained on."}
      - {name: scoring_method, data_type: varchar, description: "`walk_forward`, which is pinned, or the provisional `cross_fitted` or `starter`."}
      - {name: scored_at, data_type: timestamp, description: "When the score was made, in UTC."}

  - name: mart_model_quality
    description: How well the published xG predicted goals, by season and strength, playoffs included.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [model, season, strength]}}}]
    columns:
      - {name: model, data_type: varchar, description: "{{ doc('xg_release') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: strength, data_type: varchar, description: "{{ doc('xg_strength_rollup') }}"}
      - {name: shots, data_type: bigint, description: "{{ doc('xg_evaluation_shots') }}"}
      - {name: goals, data_type: bigint, description: "Goals on those attempts."}
      - {name: xg, data_type: double, description: "Their summed xG."}
      - {name: goals_per_xg, data_type: double, description: "Goals divided by xG. 1 is calibrated."}
      - {name: log_loss, data_type: double, description: "Mean log loss. Lower is better."}
      - {name: auc, data_type: double, description: "The probability that a goal has a higher xG than another shot."}
      - {name: brier, data_type: double, description: "Mean squared error. Lower is better."}
      - {name: ece, data_type: double, description: "The mean gap between xG and the goal rate, over ten equal-count bins."}
      - {name: walk_forward_pct, data_type: double, description: "The percentage scored from earlier games alone."}

  - name: mart_model_calibration
    description: The published xG against the goal rate, in ten equal-count bins.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [model, season, strength, bin]}}}]
    columns:
      - {name: model, data_type: varchar, description: "{{ doc('xg_release') }}"}
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: strength, data_type: varchar, description: "{{ doc('xg_strength_rollup') }}"}
      - {name: bin, data_type: integer, description: "From 1, the lowest xG, to 10."}
      - {name: shots, data_type: bigint, description: "{{ doc('xg_evaluation_shots') }}"}
      - {name: mean_xg, data_type: double, description: "Their mean xG."}
      - {name: goal_rate, data_type: double, description: "The share that scored, from 0 to 1."}

  - name: mart_model_drift
    description: How far each season's recording and calibration are from its model's training data.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [season, measure]}}}]
    columns:
      - {name: season, data_type: integer, description: "{{ doc('season') }}"}
      - {name: kind, data_type: varchar, description: "`recording` or `calibration`."}
      - {name: measure, data_type: varchar, description: "What is compared, on unblocked attempts. A share runs from 0 to 1."}
      - {name: games, data_type: bigint, description: "The season's games so far."}
      - {name: learned, data_type: double, description: "The value in the earlier seasons that the model was trained on."}
      - {name: observed, data_type: double, description: "The value this season."}
      - {name: change_pct, data_type: double, description: "The change, as a percentage of `learned`."}
      - {name: z_score, data_type: double, description: "The change in standard errors."}
      - {name: has_drifted, data_type: boolean, description: "Whether the change is beyond three standard errors, and exceeds the measure's tolerance."}

  - name: mart_feature_importance
    description: Feature importances of the serving release's newest base model.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [feature]}}}]
    columns:
      - {name: xg_release, data_type: varchar, description: "{{ doc('xg_release') }}"}
      - {name: model_version, data_type: varchar, description: "{{ doc('xg_model_version') }}"}
      - {name: feature, data_type: varchar, description: "A column of `fct_shot`."}
      - {name: mean_abs_shap, data_type: double, description: "Its mean absolute SHAP value on 1,000 recent shots, in log odds."}
      - {name: gain_share, data_type: double, description: "Its share of the trees' gain, from 0 to 1. Null for other learners."}

  - name: mart_promotion
    description: The log of every promotion decision and rollback. A metric is null if it was not computed.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [entry]}}}]
    columns:
      - {name: entry, data_type: integer, description: "The order of the entries, from 1."}
      - {name: decided_at, data_type: timestamp, description: "The time of the entry, in UTC."}
      - {name: verdict, data_type: varchar, description: "`first`, `promoted`, `overruled`, `refused` or `rolled_back`."}
      - {name: recipe, data_type: varchar, description: "The recipe that was evaluated, or restored."}
      - {name: incumbent, data_type: varchar, description: "The release that served before."}
      - {name: serving, data_type: varchar, description: "The release that served after."}
      - {name: reasons, data_type: varchar, description: "The checks and criteria that the challenger failed."}
      - {name: overrule, data_type: varchar, description: "The reason given with `--overrule`."}
      - {name: judged_on, data_type: varchar, description: "The season that the criteria were applied to, or `all seasons`."}
      - {name: shots, data_type: integer, description: "The number of walk-forward shots in `judged_on`."}
      - {name: lift, data_type: double, description: "The incumbent's log loss in `judged_on` minus the challenger's. Positive is better."}
      - {name: lift_low, data_type: double, description: "The low end of its 95% interval."}
      - {name: lift_high, data_type: double, description: "The high end of its 95% interval."}
      - {name: seasons_won, data_type: integer, description: "Seasons in which the challenger had the lower log loss."}
      - {name: seasons, data_type: integer, description: "Seasons in which the two models' scores differ."}
      - {name: goals_per_xg, data_type: double, description: "Goals divided by the challenger's xG in `judged_on`."}
      - {name: ece, data_type: double, description: "The challenger's calibration error in `judged_on`."}
      - {name: clock_shift, data_type: double, description: "The relative change in goals' summed xG when they are stamped 2 seconds earlier."}
      - {name: max_xgf_pct_shift, data_type: double, description: "The most that any team-season's 5v5 xGF% would move, in points."}
      - {name: xgf_pct_correlation, data_type: double, description: "The correlation of teams' 5v5 xGF% under the two models."}
      - {name: clock_shift_error, data_type: double, description: "The standard error of `clock_shift`."}
      - {name: seasons_tied, data_type: integer, description: "Seasons in which the two models' scores are identical."}
      - {name: waiver, data_type: varchar, description: "Why the challenger needed no accuracy margin."}

  - name: mart_gate_result
    description: The latest result of each expectation, for everything that has been gated.
    config: {contract: {enforced: true}}
    data_tests: [{unique_combination_of_columns: {arguments: {key: [suite, subject, position]}}}]
    columns:
      - {name: suite, data_type: varchar, description: "The suite in expectations/."}
      - {name: subject, data_type: varchar, description: "The table or model that was checked."}
      - {name: position, data_type: integer, description: "The expectation's 1-based index among the suite's results."}
      - {name: expectation, data_type: varchar, description: "The kind of expectation."}
      - {name: passed, data_type: boolean, description: "Whether it was met."}
      - {name: evidence, data_type: varchar, description: "The observed values, or the reason for the failure."}
      - {name: row_count, data_type: bigint, description: "The number of rows checked."}
      - {name: checked_at, data_type: timestamp, description: "The time of the entry, in UTC."}
