extends: default
description: The default with the scorer's exact clock, for comparison. It cannot be promoted.
add:
  - exact_seconds_since_prior
  - exact_seconds_since_second
  - exact_seconds_since_faceoff
  - exact_seconds_since_own_attempt
  - exact_speed_from_prior
