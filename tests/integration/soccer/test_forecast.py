import json
import re
import shutil
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from rinkhouse.core.home import Home
from rinkhouse.simulate.soccer import TOURNAMENT, write_tournament
from rinkhouse.soccer import refit
from rinkhouse.warehouse.session import open_session
from support.harness import query_frame, query_scalar, run_cli
from support.soccer.cup import import_frames, read_forecast, run_forecast, truncate_at_cutoff

pytestmark = pytest.mark.xdist_group("cup")


def test_forecast_has_every_squad_player_and_equals_the_mart(cup, cup_frames):
    result = read_forecast(cup / "home")
    squads = cup_frames["squads"].query("year == '2030'")
    assert sorted(result["player"]) == sorted(squads["player"])
    assert result["p_score"].between(0, 1, inclusive="neither").all()
    assert result["expected_minutes"].between(0, 90).all()
    mart = "select p_score from mart_soccer_forecast where year = 2030 and source = 'timeline'"
    assert np.allclose(
        query_frame(cup / "home", f"{mart} order by 1 desc")["p_score"],
        result["p_score"],
        atol=1e-6,
    )


def test_forecast_recovers_true_team_and_player_parameters(cup, tmp_path):
    truth = pd.DataFrame(
        {**vars(player), "quality": team.quality}
        for team in write_tournament(tmp_path, seed=1)
        for player in team.squad
    )
    result = read_forecast(cup / "home").merge(
        truth.drop(columns="position"), left_on="player", right_on="name"
    )
    assert result["expected_matches"].corr(result["quality"]) > 0.8
    assert result["start_prob"].corr(result["selection_score"]) > 0.6
    forwards = result.query("position == 'FW' and start_prob > 0.4")
    rate = forwards["expected_goals"] / forwards["expected_minutes"] / forwards["expected_matches"]
    assert (rate / np.exp(forwards["quality"])).corr(forwards["finishing"]) > 0.5


def test_each_source_falls_back_to_the_next(cup, cup_frames):
    def read_by_player(*options):
        return read_forecast(cup / "home", *options).set_index("player").sort_index()

    caps, default = read_by_player("--start-prob-source", "caps"), read_by_player()
    predicted = read_by_player("--start-prob-source", "predicted_xi")
    assert set(caps["start_prob_source"]) == {"caps"}
    assert set(default["start_prob_source"]) == {"timeline", "caps"}
    assert np.allclose(caps.groupby("team")["start_prob"].sum(), 11, atol=1e-4)
    timeline_rows = default.loc[cup_frames["timeline"]["player"]]
    assert set(timeline_rows["start_prob_source"]) == {"timeline"}

    is_starter = cup_frames["predicted_lineups"].set_index("player")["predicted_starter"] == "True"
    columns = ["start_prob_source", "start_prob"]
    assert predicted.loc[is_starter.index, columns].to_numpy().tolist() == [
        ["predicted_xi_start", 0.85] if is_predicted else ["predicted_xi_bench", 0.1]
        for is_predicted in is_starter
    ]
    assert predicted[columns].drop(is_starter.index).equals(default[columns].drop(is_starter.index))


def test_match_probability_is_below_tournament_probability(cup):
    matches = read_forecast(cup / "home", "--per-match").groupby("player")["p_score"]
    tournament_probability = read_forecast(cup / "home").set_index("player")["p_score"].sort_index()
    assert set(matches.size()) == {3}
    assert (matches.max() < tournament_probability).all()


@pytest.mark.parametrize("options", [(), ("--per-match",)])
def test_the_backtest_scores_the_published_forecasts(cup, options):
    result = json.loads(run_cli(cup / "home", "scorers", "backtest", "--json", *options).stdout)
    sources = result["sources"]
    assert result["tournaments"] == [f"{TOURNAMENT} {year}" for year in (2018, 2022, 2026)]
    mart = "mart_soccer_match_forecast" if options else "mart_soccer_forecast"
    brier = f"select avg((p_score - sign(goals)) ** 2) from {mart} where source = 'caps'"
    assert sources["caps"]["brier"] == pytest.approx(query_scalar(cup / "home", brier))
    assert sources["timeline"]["log_loss"] < sources["position_only"]["log_loss"]
    assert sources["timeline"]["basis"].startswith("Stand-in")
    assert len(result["differences"]) == 6
    for row in result["differences"]:
        expected_difference = (
            sources[row["source"]][row["metric"]] - sources[row["versus"]][row["metric"]]
        )
        assert row["low"] < row["difference"] == pytest.approx(expected_difference)
        assert row["difference"] < row["high"]


def test_output_has_no_betting_terms(cup):
    runs = [run_forecast(cup / "home")] + [
        run_cli(cup / "home", "scorers", *arguments)
        for arguments in (["backtest"], ["names"], ["--help"], ["forecast", "--help"])
    ]
    comments = query_scalar(cup / "home", "select string_agg(comment, ' ') from duckdb_columns()")
    output = comments + "".join(run.stdout + run.stderr for run in runs)
    assert "Calibration" in output
    assert not re.findall(r"(?i)\b(bets?|betting|odds|wager|stake|bookmaker|edge|market)\b", output)


def test_unknown_tournament_or_empty_home_is_an_error(cup, tmp_path):
    unknown, empty = (
        run_forecast(cup / "home", year=1999, check=False),
        run_forecast(tmp_path, check=False),
    )
    assert unknown.returncode != 0
    assert f"'{TOURNAMENT}' 2030" in unknown.stderr
    assert empty.returncode != 0
    assert "no soccer squads" in empty.stderr


def test_withdrawn_squads_count_as_absent(cup_frames, tmp_path):
    home = tmp_path / "home"
    import_frames(home, squads=cup_frames["squads"])
    run_cli(home, "files", "remove", tmp_path / "home-files")
    assert "no soccer squads" in run_forecast(home, check=False).stderr


def test_fit_is_skipped_until_an_input_or_the_method_changes(cup, tmp_path, monkeypatch):
    class FitStarted(Exception):
        pass

    def raise_fit_started(*arguments):
        raise FitStarted

    monkeypatch.setattr(refit, "_fit_tables", raise_fit_started)
    with open_session(Home(shutil.copytree(cup / "home", tmp_path / "home"))) as session:
        refit.refit_tournaments(session)
        with monkeypatch.context() as patch, pytest.raises(FitStarted):
            patch.setattr(refit, "METHOD", replace(refit.METHOD, suites=("soccer_cutoff",)))
            refit.refit_tournaments(session)
        session.connection.execute("update intermediate.int_soccer_team_history set goals = 1")
        with pytest.raises(FitStarted):
            refit.refit_tournaments(session)


def test_forecast_is_invariant_to_future_rows_and_name_spelling(cup, cup_frames, tmp_path):
    def format_surname_first(name):
        ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        return ", ".join(ascii_name.upper().split()[::-1])

    truncated = truncate_at_cutoff(cup_frames, TOURNAMENT, "2026-06-11", "2026-06-19")
    team = cup_frames["squads"]["team"][0]
    goals, lineups = truncated["goalscorers"].replace(team, "Old Land"), truncated["appearances"]
    import_frames(
        tmp_path / "home",
        results=truncated["results"].sample(frac=1, random_state=0),
        squads=cup_frames["squads"],
        goalscorers=goals.assign(scorer=goals["scorer"].map(format_surname_first)),
        appearances=lineups.assign(team=lineups["team"].str.upper() + "."),
        former_names=pd.DataFrame({"current": [team], "former": ["Old Land"]}),
    )
    for options in [(), ("--per-match",), ("--start-prob-source", "predicted_xi")]:
        before = run_forecast(tmp_path / "home", "--csv", *options, year=2026).stdout
        assert before == run_forecast(cup / "home", "--csv", *options, year=2026).stdout


def test_demo_publishes_an_upcoming_forecast(demo_home):
    upcoming = "select count(p_score) from mart_soccer_forecast where year = 2030"
    assert query_scalar(demo_home, upcoming) == 3 * 16 * 23
