extends: baseline
description: Logistic regression on the baseline's features
learner: logistic
holdout: games
calibrator: platt
