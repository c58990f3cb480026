extends: default
description: One booster on all the games, given the joint fit's player offsets as its base margin
learner: nested
on_request: true
