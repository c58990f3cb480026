"""`rinkhouse game` and `rinkhouse evaluate-winprob`."""

import io
import shutil

import duckdb
import pandas as pd
import pytest
from matplotlib.image import imread

from support.harness import query_frame, query_scalar, run_cli


def get_latest_game(home, where="true"):
    return query_frame(home, f"from dim_game where {where} order by game_date, game_id").iloc[-1]


def copy_and_edit_marts(demo_home, directory, sql):
    shutil.copy(demo_home / "marts.duckdb", directory)
    with duckdb.connect(directory / "marts.duckdb") as marts:
        marts.execute(sql)
    return directory


def test_the_game_summary_matches_the_marts(demo_home):
    game = get_latest_game(
        demo_home, "last_period_type = 'REG' and abs(home_score - away_score) = 1"
    )
    output = run_cli(demo_home, "game", game.game_id).stdout
    assert output.startswith(
        f"{game.away_team_name} {game.away_score} at {game.home_team_name} {game.home_score}\n"
    )
    game_filter = f"where game_id = {game.game_id}"
    xg = query_scalar(
        demo_home, f"select xgf from mart_team_game {game_filter} and strength = 'all'"
    )
    top_play = query_frame(
        demo_home,
        f"from fct_event_win_probability {game_filter} order by win_probability_added desc",
    ).iloc[0]
    assert f" {xg:.2f} " in output
    assert any(
        top_play.player_name in line and f"{top_play.win_probability_added:+.1%}" in line
        for line in output.splitlines()
    )
    for decision in query_frame(demo_home, f"from mart_goalie_decision {game_filter}").itertuples():
        assert decision.starter_name in output
        assert decision.advice in output
    assert "Pulling the goalie" in output


@pytest.mark.parametrize(("ending", "suffix"), [("OT", "in overtime"), ("SO", "in a shootout")])
def test_the_header_names_overtime_or_a_shootout(demo_home, ending, suffix):
    game = get_latest_game(demo_home, f"last_period_type = '{ending}'")
    assert run_cli(demo_home, "game", game.game_id).stdout.splitlines()[0].endswith(suffix)


def test_team_and_date_find_a_game_without_its_id(demo_home):
    game = get_latest_game(demo_home)
    output, day = run_cli(demo_home, "game", game.game_id).stdout, f"{game.game_date:%Y-%m-%d}"
    for arguments in (
        ["--team", game.away_team.lower(), "--date", day],
        ["--team", game.home_team_name],
    ):
        assert run_cli(demo_home, "game", *arguments).stdout == output


def test_the_model_option_selects_the_charted_model(demo_home):
    game = get_latest_game(demo_home).game_id
    probability = query_scalar(
        demo_home,
        "select greatest(paper_probability, 1 - paper_probability) from fct_win_probability "
        f"where game_id = {game} and game_seconds = 0",
    )
    assert (
        f"began at {probability:.1%}" in run_cli(demo_home, "game", game, "--model", "paper").stdout
    )


def test_an_unplayed_game_prints_its_forecast(demo_home):
    game = query_frame(demo_home, "from mart_game_forecast").iloc[0]
    output = run_cli(demo_home, "game", game.game_id).stdout
    assert f"{game.home_team}   {game.home_win_probability:.1%}   {game.home_goalie_name}" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["game"], "No game specified"),
        (["game", "1" * 30], "There is no game 111"),
        (["game", "--team", "x'; drop table dim_game"], "matches no team. Choices: ALD, BRA"),
        (["game", "--team", "e"], "matches several teams"),
        (["game", "--team", "ALD", "--date", "1999-01-01"], "Nearest games:\n  2010020"),
        (["game", "--date", "01/02/2012"], "%Y-%m-%d"),
        (["evaluate-winprob", "--season", "2012"], "Choices: 20102011, 20112012, 20122013"),
    ],
)
def test_invalid_arguments_give_a_specific_error(demo_home, arguments, message):
    result = run_cli(demo_home, *arguments, check=False)
    assert result.returncode != 0
    assert message in result.stderr
    assert result.stdout == ""


def test_a_date_with_several_games_lists_them(demo_home):
    day = query_scalar(demo_home, "select min(game_date)::varchar from dim_game")
    result = run_cli(demo_home, "game", "--date", day, check=False)
    assert "games. Add --team" in result.stderr
    assert "2010020001" in result.stderr


@pytest.mark.parametrize("arguments", [["game", "2010020001"], ["evaluate-winprob"]])
def test_a_home_without_win_probability_says_to_build(demo_home, tmp_path, arguments):
    assert "rinkhouse build" in run_cli(tmp_path, *arguments, check=False).stderr
    copy_and_edit_marts(demo_home, tmp_path, "drop table fct_win_probability")
    assert "rinkhouse build" in run_cli(tmp_path, *arguments, check=False).stderr


def test_control_characters_in_names_are_escaped(demo_home, tmp_path):
    copy_and_edit_marts(
        demo_home, tmp_path, "update dim_game set home_team_name = chr(27) || '[2J'"
    )
    assert r"\x1b[2J" in run_cli(tmp_path, "game", 2010020001).stdout


def test_the_evaluation_agrees_with_the_mart_and_draws_its_plots(demo_home, tmp_path):
    result = run_cli(demo_home, "evaluate-winprob", "--csv", "--plots", tmp_path / "plots")
    printed = pd.read_csv(io.StringIO(result.stdout)).sort_values("model", kind="stable")
    mart = query_frame(
        demo_home,
        "from mart_win_probability_quality where season = 20122013 and game_type = 'regular' "
        "order by model, period",
    )
    metric_columns = ["log_loss", "auc", "brier"]
    assert printed[metric_columns].to_numpy() == pytest.approx(mart[metric_columns].to_numpy())
    assert printed.lift.between(printed.lift_low, printed.lift_high).all()
    for name in ("roc", "calibration"):
        pixels = imread(tmp_path / "plots" / f"winprob-{name}.png")
        assert (pixels[..., 2] - pixels[..., 0] > 0.5).sum() > 1000, "the default's curve is blue"
