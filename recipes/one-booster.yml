extends: default
description: The default's direct booster alone, which by-situation and the joint fit start from
learner: booster
