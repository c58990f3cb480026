import json

import pandas as pd
import pytest

from support.harness import run_cli


@pytest.fixture(scope="session")
def build_league(build_once):
    """`build_league(talent)` returns a built home of 1,200 games, and the players' true effects."""

    def get_league(talent):
        def build_home(home):
            options = ("--seasons=3", "--games=400", f"--talent={talent}", "--seed=11")
            run_cli(home, "simulate", home / "league", *options)
            run_cli(home, "import", home / "league")
            run_cli(home, "build")

        home = build_once(f"talent-{talent}", build_home)
        truth = json.loads((home / "league/truth.json").read_bytes())["truth"]
        return home, pd.DataFrame(truth["players"]).drop(columns=["player_name", "position"])

    return get_league
