sources:
  - name: xg
    schema: fits
    description: The outputs of the xG step.
    tables:
      - name: shot_xg
        description: The scores of every release that has served. `revision` is the game's when scored.
        columns:
          - {name: xg_release, data_type: varchar}
          - {name: game_id, data_type: bigint}
          - {name: event_id, data_type: integer}
          - {name: revision, data_type: bigint}
          - {name: xg, data_type: double}
          - {name: model_version, data_type: varchar}
          - {name: trained_from, data_type: date}
          - {name: trained_through, data_type: date}
          - {name: scoring_method, data_type: varchar}
          - {name: scored_at, data_type: timestamp}
      - name: promotion
        description: The promotion log. Its last entry names the serving release.
        columns:
          - {name: entry, data_type: integer}
          - {name: decided_at, data_type: timestamp}
          - {name: verdict, data_type: varchar}
          - {name: recipe, data_type: varchar}
          - {name: incumbent, data_type: varchar}
          - {name: serving, data_type: varchar}
          - {name: reasons, data_type: varchar}
          - {name: overrule, data_type: varchar}
          - {name: judged_on, data_type: varchar}
          - {name: shots, data_type: integer}
          - {name: lift, data_type: double}
          - {name: lift_low, data_type: double}
          - {name: lift_high, data_type: double}
          - {name: seasons_won, data_type: integer}
          - {name: seasons, data_type: integer}
          - {name: goals_per_xg, data_type: double}
          - {name: ece, data_type: double}
          - {name: clock_shift, data_type: double}
          - {name: max_xgf_pct_shift, data_type: double}
          - {name: xgf_pct_correlation, data_type: double}
          - {name: clock_shift_error, data_type: double}
          - {name: seasons_tied, data_type: integer}
          - {name: waiver, data_type: varchar}
      - name: feature_importance
        description: Feature importances of the serving release's newest base model.
        columns:
          - {name: xg_release, data_type: varchar}
          - {name: model_version, data_type: varchar}
          - {name: feature, data_type: varchar}
          - {name: mean_abs_shap, data_type: double}
          - {name: gain_share, data_type: double}
