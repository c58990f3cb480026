import json
from itertools import combinations

import pandas as pd
import pytest

from support.harness import SHARED, needs_shared, query_scalar, run_cli
from support.soccer.cup import (
    import_frames,
    read_csv_as_text,
    read_forecast,
    run_forecast,
    truncate_at_cutoff,
)

pytestmark = [needs_shared, pytest.mark.xdist_group("world cups")]

WORLD_CUP = "FIFA World Cup"


@pytest.fixture(scope="module")
def real_frames():
    return {path.stem: read_csv_as_text(path) for path in SHARED.glob("soccer/*.csv")}


@pytest.fixture(scope="module")
def world_cups(real_frames, tmp_path_factory):
    """The real files, and an unplayed tournament of 48 with a debutant in each squad."""
    latest_squads = (
        real_frames["squads"].sort_values("year").drop_duplicates("team", keep="last").tail(48)
    )
    squads = real_frames["squads"].merge(latest_squads[["team", "year"]]).assign(year="2026")
    debutants = latest_squads.assign(year="2026", player="New Comer", position="FW", caps="0")
    fixtures = pd.DataFrame(
        {"date": f"2026-06-{day + number // 3}", "home_team": home, "away_team": away}
        for number, group in enumerate(latest_squads["team"].to_numpy().reshape(12, 4))
        for day, (home, away) in zip((11, 16, 21, 21, 16, 11), combinations(group, 2), strict=True)
    ).assign(home_score="NA", away_score="NA", tournament=WORLD_CUP)
    home = tmp_path_factory.mktemp("world-cups") / "home"
    import_frames(home, **real_frames, fixtures=fixtures, new_squads=pd.concat([squads, debutants]))
    return home, len(squads) + len(debutants)


def test_the_backtest_meets_its_targets(world_cups):
    result = json.loads(run_cli(world_cups[0], "scorers", "backtest", "--json").stdout)
    default = result["sources"]["timeline"]
    assert default["n"] == 3039
    # The lower bounds detect a leak.
    assert 0.095 < default["brier"] <= 0.0995
    assert 0.31 < default["log_loss"] <= 0.327
    assert result["goals_matched"] >= 0.99 * result["goals"] > 600


def test_48_teams_get_a_row_for_every_player(world_cups):
    home, player_count = world_cups
    result = read_forecast(home, tournament=WORLD_CUP, year=2026)
    assert result["p_score"].count() == player_count
    assert result.loc[result["player"] == "New Comer", "p_score"].between(0.001, 0.5).sum() == 48
    matches = "select sum(expected_matches) / 2 from mart_soccer_team_run where year = 2026"
    assert query_scalar(home, matches) == pytest.approx(104)


def test_forecast_is_invariant_to_rows_after_the_cutoff(world_cups, real_frames, tmp_path):
    import_frames(
        tmp_path / "home", **truncate_at_cutoff(real_frames, WORLD_CUP, "2014-06-12", "2014-06-26")
    )
    before, after = (
        run_forecast(home, "--csv", tournament=WORLD_CUP, year=2014).stdout
        for home in (tmp_path / "home", world_cups[0])
    )
    assert before.count("\n") == 737
    assert before == after
