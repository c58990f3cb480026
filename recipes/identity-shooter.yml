extends: default
description: The default with the shooter's id. It cannot be promoted.
identity: [shooter_id]
on_request: true
