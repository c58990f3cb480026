description: The most accurate recipe that passes every leak test
features:
  # Geometry
  - shot_distance
  - rink_adjusted_distance
  - shot_angle
  - visible_net_angle
  - x
  - lateral_distance
  - off_wing_distance
  - shot_type
  # Recording
  - rink_miss_bias
  - season_year
  # Situation
  - strength_state
  - strength
  - opposing_skaters
  - skater_diff
  - is_empty_net
  - power_play_seconds
  - power_play_seconds_left
  - score_diff
  - game_seconds
  - period_seconds
  # Preceding events
  - prior_event_type
  - is_prior_own
  - is_prior_by_shooter
  - prior_shot_type
  - is_after_iron
  - prior_x
  - prior_y
  - prior_distance_to_net
  - seconds_since_prior
  - distance_from_prior
  - speed_from_prior
  - angle_change
  - angle_speed
  - second_event_type
  # It reads one gap only, seconds_since_prior. Each further gap adds to the clock shift, and with
  # all of them a model of 2023-24 and 2024-25 fails the clock test.
learner: staged
params:
  eta: 0.16
  max_depth: 6
  min_child_weight: 10
  reg_alpha: 6
  reg_lambda: 50
  colsample_bytree: 0.5
  max_bin: 64
  max_cat_to_onehot: 1
  patience: 12
window: 3
season_decay: 0.8
calibrator: platt
top_up:
  rounds: 50
  eta: 0.15
  max_depth: 3
  min_child_weight: 10
  reg_lambda: 500
  colsample_bytree: 0.6
  max_bin: 64
