extends: default
description: The default with the goalie's id. It cannot be promoted.
identity: [goalie_id]
on_request: true
