extends: default
description: The identity-blind half of a joint fit with players, as the mean of its folds' boosters
learner: joint
on_request: true
