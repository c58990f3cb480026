seeds:
  - name: xg_starter
    description: >
      The logistic model that scores a home with too few shots to train on. Each term adds
      coefficient × (value − centre) to the log odds, and a term with a level is an indicator.
      Refit it with `rinkhouse starter seeds/xg/xg_starter.csv --through-season 20222023`.
    config:
      column_types: {feature: varchar, level: varchar, centre: double, coefficient: double, trained_from: date, trained_through: date}
  - name: xg_prior
    description: One row of prior values that the xG and win probability models share.
    config:
      column_types: {penalty_shot_xg: double, penalty_shot_prior_shot_count: integer}
    columns:
      - name: penalty_shot_xg
        description: The goal probability of a penalty shot before any is observed.
      - name: penalty_shot_prior_shot_count
        description: The weight of `penalty_shot_xg`, in shots, when it is averaged with the observed goal rate.
