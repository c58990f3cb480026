extends: default
description: The default with the earlier results of the skaters on the ice. It cannot be promoted.
add:
  - own_attempt_edge
  - opposing_attempt_edge
  - own_wowy_edge
  - opposing_wowy_edge
  - own_on_ice_finishing
  - opposing_on_ice_finishing
