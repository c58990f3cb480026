"""The report of homes built from one game, from soccer data only, and from the real seasons."""

import json

from support.harness import SHARED, needs_shared, run_cli


def test_report_of_one_game_without_shifts(browser, demo_home, tmp_path):
    game = json.loads(min(demo_home.glob("league/*/play-by-play/*.json")).read_text())
    for spot in game["rosterSpots"]:
        spot["lastName"]["default"] += " <i>Jr</i>"
    (tmp_path / "game.json").write_text(json.dumps(game))
    home = tmp_path / "home"
    run_cli(home, "import", tmp_path / "game.json")
    run_cli(home, "build")
    run_cli(home, "report")
    pages = browser.visit_pages(home)
    assert "This game has no shifts" in pages["game.html"]
    assert "<i>Jr</i>" in pages["player.html"]
    assert "Small sample" in pages["team.html"]
    assert "Not all forecasts" in pages["model.html"]
    browser.open_page(home, "skaters.html")
    assert browser.read_column("Min") == ["–"] * 36


@needs_shared
def test_report_of_soccer_data_only(browser, tmp_path):
    run_cli(tmp_path, "import", SHARED / "soccer")
    run_cli(tmp_path, "scorers", "backtest")
    run_cli(tmp_path, "report")
    pages = browser.visit_pages(tmp_path)
    assert list(pages) == ["index.html", "soccer.html"]
    assert "Backtest" in pages["soccer.html"]
    browser.page.fill("[name=find]", "mbappe")
    assert browser.read_column("Goals") == ["8"]


def test_report_of_real_seasons_is_within_size_limit(browser, real_home):
    run_cli(real_home, "report")
    size_bytes = sum(file.stat().st_size for file in real_home.glob("report/**/*.*"))
    assert size_bytes / len(list(SHARED.glob("nhl/*.tar.xz"))) < 30e6, "bytes per season"
    assert "Nikita Kucherov\tTBL\t121" in browser.visit_pages(real_home)["index.html"]
