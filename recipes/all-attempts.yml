extends: default
description: The probability of a goal from any attempt, blocked ones too. It cannot be promoted.
attempts: all
# A blocked attempt has no shot type, so its absence would leak the outcome.
drop: [shot_type]
