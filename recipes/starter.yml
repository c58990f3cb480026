description: The terms of the seeded model that scores a home with too few shots to train on
learner: logistic
features:
  [shot_distance, shot_angle, visible_net_angle, shot_type, is_rebound, is_rush, is_empty_net,
   skater_diff]
calibrator: none
