"""One rebuild of the demo, after truncating one date's games and extending the schedule."""

import json
import shutil

import pandas as pd
import pytest

from support.harness import query_frame, run_cli

SEASON = 20122013
CUTOFF_SECONDS = (1500, 3400)
NEW_TEAM_GAME, POSTPONED_GAME = 2012020901, 2012020902


def parse_game_seconds(period, clock):
    return 1200 * (period - 1) + 60 * int(clock[:2]) + int(clock[3:])


def write_truncated_game(league, game_id, cutoff, directory):
    """Write the game to `directory`, truncated at `cutoff` and with the score swapped."""
    game = json.loads((league / "play-by-play" / f"{game_id}.json").read_bytes())
    game["plays"] = [
        play
        for play in game["plays"]
        if parse_game_seconds(play["periodDescriptor"]["number"], play["timeInPeriod"]) < cutoff
    ]
    home, away = game["homeTeam"], game["awayTeam"]
    home["score"], away["score"] = away["score"], home["score"]
    chart = json.loads((league / "shiftcharts" / f"{game_id}.json").read_bytes())
    chart["data"] = [
        row for row in chart["data"] if parse_game_seconds(row["period"], row["startTime"]) < cutoff
    ]
    for shift in chart["data"]:
        if parse_game_seconds(shift["period"], shift["endTime"]) > cutoff:
            shift["endTime"] = "{:02d}:{:02d}".format(*divmod(cutoff % 1200, 60))
    for name, document in (("plays", game), ("shifts", chart)):
        (directory / f"{game_id}-{name}.json").write_text(json.dumps(document))


def extend_schedule(league, directory):
    schedule = json.loads((league / "schedule.json").read_bytes())
    games = schedule["gameWeek"][-1]["games"]
    last = games[-1] | {"gameType": 2}
    new_team = {"id": 199, "abbrev": "NEW"}
    games.append(last | {"id": NEW_TEAM_GAME, "awayTeam": new_team})
    games.append(last | {"id": POSTPONED_GAME, "gameScheduleState": "PPD"})
    (directory / "schedule.json").write_text(json.dumps(schedule))


@pytest.fixture(scope="module")
def cutoff_by_game(demo_home):
    season_games = query_frame(demo_home, f"from dim_game where season = {SEASON} order by game_id")
    games = [
        games for _, games in season_games.groupby("game_date") if len(games) == len(CUTOFF_SECONDS)
    ][-5]
    return dict(zip(games.game_id, CUTOFF_SECONDS, strict=True))


@pytest.fixture(scope="module")
def rebuilt_home(demo_home, build_once, cutoff_by_game):
    def build_home(directory):
        league, import_directory = (
            demo_home / "league" / str(SEASON),
            directory / "import_directory",
        )
        shutil.copytree(demo_home, directory / "home")
        import_directory.mkdir()
        for game_id, cutoff in cutoff_by_game.items():
            write_truncated_game(league, game_id, cutoff, import_directory)
        extend_schedule(league, import_directory)
        run_cli(directory / "home", "import", import_directory)
        run_cli(directory / "home", "build")

    return build_once("winprob-incremental", build_home) / "home"


@pytest.mark.parametrize(
    ("table", "comparison"), [("fct_win_probability", "<="), ("fct_event_win_probability", "<")]
)
def test_truncating_a_game_changes_none_of_its_earlier_values(
    demo_home, rebuilt_home, cutoff_by_game, table, comparison
):
    for game_id, cutoff in cutoff_by_game.items():
        where = f"from {table} where game_id = {game_id} and game_seconds"
        original, truncated = (
            query_frame(home, f"{where} {comparison} {cutoff} order by all")
            for home in (demo_home, rebuilt_home)
        )
        assert len(original) > 10
        pd.testing.assert_frame_equal(original, truncated, check_exact=True)
        assert not query_frame(demo_home, f"{where} > {cutoff}").equals(
            query_frame(rebuilt_home, f"{where} > {cutoff}")
        )


def test_a_revision_changes_later_games_and_no_earlier_one(demo_home, rebuilt_home, cutoff_by_game):
    before, after = (
        query_frame(home, "from fct_win_probability order by game_id, game_seconds")
        for home in (demo_home, rebuilt_home)
    )
    changed = before.game_id[(before != after).any(axis=1)]
    assert changed.min() == min(cutoff_by_game)
    assert changed.max() > max(cutoff_by_game)


def test_only_partitions_from_the_changed_month_onward_are_rescored(
    demo_home, rebuilt_home, cutoff_by_game
):
    # copytree preserves modification times, so a different time means the file was rewritten.
    rewritten = {
        path.stem
        for path in rebuilt_home.glob("fits/winprob_*/*.parquet")
        if path.stat().st_mtime_ns
        != (demo_home / path.relative_to(rebuilt_home)).stat().st_mtime_ns
    }
    months = query_frame(
        demo_home,
        "select distinct season || strftime(game_date, '-%Y%m') as name from dim_game "
        "where game_date >= "
        f"(select game_date from dim_game where game_id = {min(cutoff_by_game)})",
    )
    assert rewritten == {*months.name, f"{SEASON}-unplayed"}


def test_a_new_team_is_forecast_and_a_postponed_game_is_not(rebuilt_home):
    forecasts = query_frame(rebuilt_home, "from mart_game_forecast").set_index("game_id")
    assert POSTPONED_GAME not in forecasts.index
    new = forecasts.loc[NEW_TEAM_GAME]
    assert 0.4 < new.home_win_probability < 0.7
    assert pd.isna(new.away_goalie_id)
    assert forecasts.drop(NEW_TEAM_GAME).filter(like="goalie").notna().all(axis=None)
    assert "unknown" in run_cli(rebuilt_home, "game", "--team", "new").stdout


def test_a_truncated_game_can_be_summarized(rebuilt_home, cutoff_by_game):
    assert "Win probability" in run_cli(rebuilt_home, "game", min(cutoff_by_game)).stdout
