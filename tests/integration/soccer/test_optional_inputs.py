"""The optional input files (aliases, xG, injuries, line-ups), applied to one replaced squad."""

import io
import shutil

import pandas as pd
import pytest

from support.harness import run_cli
from support.soccer.cup import import_frames, read_forecast, run_forecast

pytestmark = pytest.mark.xdist_group("optional inputs")

NAMESAKES = ["Al Twin"] * 2
MIDFIELDERS = [
    "Lee Young-jin",
    "Lee Jin-young",
    "Jan Maria Roe",
    "Søren N'Dà",
    "Pico",
    "Bo Late",
    "Cy Back",
]
FORWARDS = ["Hi Rate", "Lo Rate", "No Rate", "Ed Out", "Ty Sheet"]
SQUAD = [
    *((f"Keeper {letter * 3}", "GK") for letter in "abc"),
    *((name, "DF") for name in [*NAMESAKES, *(f"Back {letter * 3}" for letter in "abcdef")]),
    *((name, "MF") for name in MIDFIELDERS),
    *((name, "FW") for name in FORWARDS),
]


@pytest.fixture(scope="module")
def team(cup_frames):
    return cup_frames["squads"]["team"].iloc[-1]


@pytest.fixture(scope="module")
def updated_home(cup, cup_frames, team, tmp_path_factory):
    def parse_table(text):
        return pd.read_csv(io.StringIO(text), skipinitialspace=True, dtype=str).assign(team=team)

    home = shutil.copytree(cup / "home", tmp_path_factory.mktemp("optional-inputs") / "home")
    squad = pd.DataFrame(SQUAD, columns=["player", "position"]).assign(team=team, caps=20)
    starters = [name for name, _ in SQUAD[2:3] + SQUAD[5:14]] + ["Ty Sheet"]
    import_frames(
        home,
        squads=squad.assign(
            tournament="Simulated Cup", year=2030, shirt_number=range(21, 44), simulated=True
        ),
        injuries=parse_table(
            """as_of, player, status, return_date
            2030-06-01, Al Twin, out,
            2030-06-01, YOUNG-JIN LEE, out,
            2030-06-01, Jan Roe, doubtful,
            2030-06-01, soren n’da, questionable,
            2030-06-01, Pedro Costa, probable,
            2030-06-01, Hi Rats, out,
            2030-06-01, Ed Out, out,
            2030-06-01, Cy Back, out, 2030-06-14
            2030-06-11, Bo Late, out,"""
        ),
        aliases=parse_table("alias, name\nPedro Costa, Pico"),
        npxg=parse_table(
            "as_of, player, npxg_per_90\n2030-06-01, Hi Rate, 0.9\n2030-06-01, Lo Rate, 0.1"
        ),
        timeline=parse_table("year, player, appearances\n2029, Back aaa, 7\n2029, Back bbb, 1"),
        predicted=parse_table(
            """as_of, player, predicted_starter, start_prob, rank_in_position
            2030-06-01, Hi Rate, yes, , 1
            2030-06-01, Lo Rate, yes, , 2
            2030-06-01, No Rate, , 0.37,"""
        ),
        confirmed=pd.DataFrame({"player": starters}).assign(
            date="2030-06-15", team=team, confirmed_starter=True
        ),
    )
    return home


@pytest.fixture(scope="module")
def read_match_forecast(updated_home, team):
    def read_match(day, *options):
        result = read_forecast(updated_home, "--per-match", *options)
        return result[(result["team"] == team) & (result["date"] == day)].set_index("player")

    return read_match


def test_injuries_apply_only_to_the_matched_player(read_match_forecast):
    availability = read_match_forecast("2030-06-19")["availability"]
    assert availability[availability < 1].to_dict() == {
        "Lee Young-jin": 0,
        "Jan Maria Roe": 0.25,
        "Søren N'Dà": 0.5,
        "Pico": 0.75,
        "Ed Out": 0,
    }
    assert read_match_forecast("2030-06-11").loc[["Ed Out", "Cy Back"], "p_score"].tolist() == [
        0,
        0,
    ]


def test_inexact_names_and_late_rows_are_listed(updated_home, team):
    problems = pd.read_csv(io.StringIO(run_cli(updated_home, "scorers", "names", "--csv").stdout))
    injuries = problems[problems["kind"] == "injury"].set_index("name")
    assert injuries["problem"].to_dict() == {
        "Al Twin": "ambiguous",
        "Jan Roe": "assumed",
        "Hi Rats": "unmatched",
        "Bo Late": "too_late",
    }
    assert injuries.loc["Hi Rats", "candidates"] == "Hi Rate"
    assert "1 ambiguous" in run_forecast(updated_home).stderr


def test_new_squad_replaces_the_old_and_keeps_namesakes_distinct(updated_home, team):
    result = read_forecast(updated_home)
    assert sorted(result.loc[result["team"] == team, "player"]) == sorted(name for name, _ in SQUAD)


def test_xg_and_appearances_rank_otherwise_equal_players(read_match_forecast):
    result = read_match_forecast("2030-06-11")
    assert result.loc[["Lo Rate", "No Rate", "Hi Rate"], "p_score"].diff().min() > 0.02
    assert result.loc[["Back bbb", "Back ccc", "Back aaa"], "start_prob"].diff().min() > 0.02


def test_predicted_lineup_uses_ranks_and_explicit_probabilities(read_match_forecast):
    start_prob = read_match_forecast("2030-06-11", "--start-prob-source", "predicted_xi")[
        "start_prob"
    ]
    assert 1 > start_prob["Hi Rate"] > 0.85 > start_prob["Lo Rate"] > 0.5
    assert start_prob["No Rate"] == 0.37


@pytest.mark.parametrize("source", ["timeline", "predicted_xi", "caps"])
def test_confirmed_lineup_overrides_every_source_for_its_match_only(read_match_forecast, source):
    result = read_match_forecast("2030-06-15", "--start-prob-source", source)
    row_counts = result.groupby(["start_prob_source", "start_prob"]).size()
    assert row_counts.to_dict() == {
        ("confirmed_xi_start", 1.0): 11,
        ("confirmed_xi_bench", 0.05): 12,
    }
    assert result.loc["Ty Sheet", "start_prob"] == 1
    later = read_match_forecast("2030-06-19", "--start-prob-source", source)
    assert not later["start_prob_source"].str.startswith("confirmed").any()
