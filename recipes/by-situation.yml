extends: default
description: Even-strength, power-play and short-handed models, an empty-net formula and a fallback
learner: by-situation
