from support.report.fixtures import *  # noqa: F403
