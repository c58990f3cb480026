"""Queries of the published xG, and a build that returns it."""

from support.harness import query_frame, run_cli

SCORES = "from fct_shot_xg order by game_id, event_id"
PINNED = "from fct_shot_xg where scoring_method = 'walk_forward' order by game_id, event_id"


def build_xg(home, *args, **env):
    run_cli(home, "build", "--through", "xg", *args, **env)
    return query_frame(home, SCORES)
