seeds:
  - name: winprob_stage
    description: >
      The stages of a game within which win probability treats rates as constant, with a team's
      prior goal and goalie-pull rates in each. The last stage is five-minute overtime. Its goal
      rates are null because they depend on the season's overtime format.
    config:
      column_types:
        stage_start_seconds: integer
        goals_per_hour_down_2_plus: double
        goals_per_hour_down_1: double
        goals_per_hour_not_trailing: double
        pulls_per_hour_down_4_plus: double
        pulls_per_hour_down_3: double
        pulls_per_hour_down_2: double
        pulls_per_hour_down_1: double
