"""Reading and rewriting the CSV files of a soccer tournament."""

import io

import pandas as pd

from rinkhouse.simulate.soccer import TOURNAMENT
from support.harness import run_cli


def read_csv_as_text(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def import_frames(home, **tables):
    """Write each of `tables` to a CSV file, and import the files into `home`."""
    directory = home.parent / f"{home.name}-files"
    directory.mkdir(exist_ok=True)
    for name, table in tables.items():
        table.to_csv(directory / f"{name}.csv", index=False)
    run_cli(home, "import", directory)


def run_forecast(home, *options, tournament=TOURNAMENT, year=2030, **run_options):
    tournament_options = ("--tournament", tournament, "--year", year)
    return run_cli(home, "scorers", "forecast", *tournament_options, *options, **run_options)


def read_forecast(home, *options, **tournament_options):
    return pd.read_csv(
        io.StringIO(run_forecast(home, "--csv", *options, **tournament_options).stdout)
    )


def truncate_at_cutoff(cup_frames, tournament, first_day, last_group_day):
    """Return `cup_frames` without rows from `first_day` on, except the unscored group fixtures."""
    results = cup_frames["results"]
    is_group = results["date"].between(first_day, last_group_day)
    fixtures = results[is_group & (results["tournament"] == tournament)]
    truncated = {
        name: cup_frames[name][cup_frames[name]["date"] < first_day]
        for name in ("results", "goalscorers", "appearances")
    }
    truncated["results"] = pd.concat(
        [truncated["results"], fixtures.assign(home_score="NA", away_score="")]
    )
    return cup_frames | truncated
