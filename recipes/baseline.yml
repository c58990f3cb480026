description: The walk-forward recipe of datarena, with 21 features
features:
  [shot_distance, shot_angle, x, y, shot_type, period, period_seconds, is_home, is_playoff,
   strength_state, skater_diff, is_empty_net, score_diff, score_state, is_rebound, is_rush,
   prior_event_type, is_prior_own, seconds_since_prior, distance_from_prior, speed_from_prior]
params: {max_depth: 6, eta: 0.03, rounds: 2000, patience: 50}
window: 3
holdout: last-season
calibrator: isotonic
