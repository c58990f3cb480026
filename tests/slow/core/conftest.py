from support.core.fixtures import *  # noqa: F403
