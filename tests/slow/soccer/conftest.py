from support.soccer.fixtures import *  # noqa: F403
