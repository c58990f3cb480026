extends: default
description: The default with the shooter's and the goalie's ids. It cannot be promoted.
identity: [shooter_id, goalie_id]
