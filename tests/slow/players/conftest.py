from support.players.fixtures import *  # noqa: F403
