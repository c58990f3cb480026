from support.landing.fixtures import *  # noqa: F403
