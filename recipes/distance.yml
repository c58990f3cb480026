description: The naive baseline, a logistic curve in distance alone
learner: logistic
features: [shot_distance]
calibrator: none
