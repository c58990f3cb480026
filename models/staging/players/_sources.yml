anchors:
  - &season {name: season, data_type: integer}
  - &release {name: xg_release, data_type: varchar}
  - &player {name: player_id, data_type: integer}

sources:
  - name: players
    schema: fits
    description: The fits on each pool of seasons. `season` is the pool's last season.
    tables:
      - name: rapm_rating
        description: Each skater's effect on attempts and xG per 60, by strength and side.
        columns:
          - *season
          - *release
          - *player
          - {name: strength, data_type: varchar}
          - {name: side, data_type: varchar}
          - {name: seasons_pooled, data_type: integer}
          - {name: seconds, data_type: integer}
          - {name: attempts, data_type: double}
          - {name: attempts_se, data_type: double}
          - {name: xg, data_type: double}
          - {name: xg_se, data_type: double}
      - name: rapm_reliability
        description: Each RAPM fit's ridge penalty and split-half reliability.
        columns:
          - *season
          - *release
          - {name: strength, data_type: varchar}
          - {name: measure, data_type: varchar}
          - {name: side, data_type: varchar}
          - {name: players, data_type: integer}
          - {name: reliability, data_type: double}
          - {name: plain_reliability, data_type: double}
          - {name: raw_reliability, data_type: double}
          - {name: penalty, data_type: double}
      - name: skill_rating
        description: Each player's log-odds offset in each component, including the components that fail validation.
        columns:
          - *season
          - *release
          - *player
          - {name: component, data_type: varchar}
          - {name: seasons_pooled, data_type: integer}
          - {name: rating, data_type: double}
          - {name: se, data_type: double}
          - {name: shots, data_type: integer}
          - {name: prior_sd, data_type: double}
      - name: skill_evidence
        description: Each component's persistence in the pool, and its lift on the last season.
        columns:
          - *season
          - *release
          - {name: component, data_type: varchar}
          - {name: pool_shots, data_type: integer}
          - {name: persistence, data_type: double}
          - {name: persistence_se, data_type: double}
          - {name: shots, data_type: integer}
          - {name: lift_sum, data_type: double}
          - {name: lift_variance, data_type: double}
          - {name: control_lift_sum, data_type: double}
          - {name: control_lift_variance, data_type: double}
      - name: penalty_rating
        description: Each skater's penalties per 60 drawn above average, and taken below it.
        columns:
          - *season
          - *release
          - *player
          - {name: drawn, data_type: double}
          - {name: drawn_se, data_type: double}
          - {name: taken, data_type: double}
          - {name: taken_se, data_type: double}
