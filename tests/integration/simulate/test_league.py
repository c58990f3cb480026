"""Tests of the files that `rinkhouse simulate` writes."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from support.harness import run_cli

ATTEMPTS = {"goal", "shot-on-goal", "missed-shot", "blocked-shot"}


def run_simulate(directory, *options, check=True):
    return run_cli(directory.parent / "unused-home", "simulate", directory, *options, check=check)


def read_files(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*.json")}


def parse_game_seconds(period, clock):
    return 1200 * (period - 1) + 60 * int(clock[:2]) + int(clock[3:])


@pytest.fixture(scope="module")
def league(build_once):
    return build_once(
        "league", lambda directory: run_simulate(directory, "--seasons", 2, "--games", 150)
    )


@pytest.fixture(scope="module")
def truth(league):
    return json.loads((league / "truth.json").read_bytes())["truth"]


@pytest.fixture(scope="module")
def games(league):
    loaded = []
    for path in sorted(league.glob("*/play-by-play/*.json")):
        rows = json.loads((path.parents[1] / "shiftcharts" / path.name).read_bytes())["data"]
        shifts = [
            (
                row["playerId"],
                row["teamId"],
                *(parse_game_seconds(row["period"], row[key]) for key in ("startTime", "endTime")),
            )
            for row in rows
        ]
        loaded.append(json.loads(path.read_bytes()) | {"shifts": np.array(shifts).T})
    return loaded


@pytest.fixture(scope="module")
def plays(games):
    return pd.DataFrame(
        play | play["periodDescriptor"] | play.get("details", {}) | {"game_id": game["id"]}
        for game in games
        for play in game["plays"]
    )


@pytest.fixture(scope="module")
def shots(plays, truth):
    keyed = plays.rename(columns={"eventId": "event_id"})
    merged = pd.DataFrame(truth["shots"]).merge(keyed, on=["game_id", "event_id"])
    return merged.assign(is_goal=merged.typeDescKey == "goal")


def test_output_is_deterministic_and_marked_as_simulated(tmp_path):
    for name, seed in (("a", 5), ("b", 5), ("c", -5)):
        run_simulate(tmp_path / name, "--seasons", 2, "--games", 3, "--seed", seed)
    files = read_files(tmp_path / "a")
    assert files == read_files(tmp_path / "b") != read_files(tmp_path / "c")
    assert all(json.loads(text)["simulated"] is True for text in files.values())


def test_games_from_other_settings_are_not_overwritten(tmp_path):
    directory = tmp_path / "league"
    run_simulate(directory, "--games", 2)
    before = read_files(directory)
    run_simulate(directory, "--games", 2)
    assert "already holds" in run_simulate(directory, "--games", 1, check=False).stderr
    assert read_files(directory) == before
    (directory / "truth.json").unlink()
    assert "already holds" in run_simulate(directory, "--games", 2, check=False).stderr


@pytest.mark.parametrize("option", [("--games", 0), ("--seasons", 51), ("--talent", "nan")])
def test_out_of_range_settings_are_rejected(tmp_path, option):
    result = run_simulate(tmp_path / "league", *option, check=False)
    assert result.returncode == 1
    assert f"{option[0]} must be from" in result.stderr
    assert not (tmp_path / "league").exists()


def test_each_season_has_one_top_level_directory(league):
    assert sorted(path.name for path in league.iterdir()) == ["20102011", "20112012", "truth.json"]


def test_zero_talent_makes_all_skaters_equal(tmp_path):
    run_simulate(tmp_path / "flat", "--seasons", 1, "--games", 2, "--talent", 0)
    truth = json.loads((tmp_path / "flat" / "truth.json").read_bytes())["truth"]
    skaters = pd.DataFrame(truth["players"]).query("position != 'G'").iloc[:, 3:]
    assert (skaters.nunique() == 1).all()
    assert truth["shots"]["probability"] == truth["shots"]["blind_probability"]


def test_every_game_has_300_stints(games):
    assert len(games) == 300
    assert min(len(np.unique(game["shifts"][2])) for game in games) >= 300


def test_shifts_agree_with_each_plays_situation_and_players(games):
    for game in games[::3]:
        player, team, start, end = game["shifts"]
        goalies = [spot["playerId"] for spot in game["rosterSpots"] if spot["positionCode"] == "G"]
        is_goalie, is_home = np.isin(player, goalies), team == game["homeTeam"]["id"]
        groups = np.array([is_goalie, ~is_goalie, ~is_goalie, is_goalie])
        groups &= np.array([~is_home, ~is_home, is_home, is_home])
        for play in game["plays"]:
            kind, code = play["typeDescKey"], play["situationCode"]
            if kind not in ATTEMPTS | {"faceoff", "penalty"} or code in ("0101", "1010"):
                continue
            now = parse_game_seconds(play["periodDescriptor"]["number"], play["timeInPeriod"])
            now += kind == "faceoff"
            on_ice = (start < now) & (now <= end)
            assert "".join(map(str, groups[:, on_ice].sum(axis=1))) == code, play
            player_ids = {
                value for key, value in play["details"].items() if key.endswith("PlayerId")
            }
            assert player_ids <= set(player[on_ice]), play


def test_final_scores_are_the_goals_and_one_for_a_shootout(games):
    for game in games:
        goals = Counter(
            play["details"]["eventOwnerTeamId"]
            for play in game["plays"]
            if play["typeDescKey"] == "goal" and play["periodDescriptor"]["periodType"] != "SO"
        )
        sides = game["homeTeam"], game["awayTeam"]
        uncounted_goals = sorted(side["score"] - goals[side["id"]] for side in sides)
        assert uncounted_goals == [0, game["gameOutcome"]["lastPeriodType"] == "SO"]
        assert sides[0]["score"] != sides[1]["score"]


def test_the_league_has_every_situation(games, plays):
    assert {"1551", "1451", "1441", "1331", "1351", "0651", "1560"} <= set(plays.situationCode)
    assert set(plays.periodType) == {"REG", "OT", "SO"}
    assert set(plays.query("typeDescKey == 'penalty'").typeCode) == {"MIN", "MAJ", "PS"}
    assert {game["gameType"] for game in games} == {2, 3}
    assert plays.groupby("game_id").goalieInNetId.nunique().max() > 2


def test_only_the_last_schedule_has_unplayed_games(league):
    states = [
        [
            game["gameState"]
            for day in json.loads(path.read_bytes())["gameWeek"]
            for game in day["games"]
        ]
        for path in sorted(league.glob("*/schedule.json"))
    ]
    assert states == [["OFF"] * 150, ["OFF"] * 150 + ["FUT"] * 4]


def test_true_probabilities_are_calibrated_with_realistic_auc(shots, plays):
    unblocked = plays.typeDescKey.isin(ATTEMPTS - {"blocked-shot"}) & (plays.periodType != "SO")
    assert len(shots) == unblocked.sum()
    assert 0.062 < shots.is_goal.mean() < 0.078
    assert shots.is_goal.sum() == pytest.approx(shots.probability.sum(), rel=0.07)
    assert 0.74 < roc_auc_score(shots.is_goal, shots.blind_probability) < 0.79


def test_goals_follow_true_finishing_and_saving(shots, truth):
    players = pd.DataFrame(truth["players"]).set_index("player_id")
    shots_at_goalie = shots.dropna(subset="goalieInNetId")
    shooter = shots_at_goalie.shootingPlayerId.fillna(shots_at_goalie.scoringPlayerId)
    talent_log_odds = shooter.map(players.finishing) - shots_at_goalie.goalieInNetId.map(
        players.saving
    )
    halves = shots_at_goalie.groupby(talent_log_odds > talent_log_odds.median())[
        ["is_goal", "blind_probability"]
    ].sum()
    ratio = halves.is_goal / halves.blind_probability
    assert ratio[True] > 1.2 * ratio[False]
