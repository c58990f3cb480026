"""The demo's report in Chromium, compared with the marts."""

import pytest

from rinkhouse.report.pages import PAGES
from support.harness import query_frame, query_scalar

LATEST_SEASON = "season = (select max(season) from dim_game) and game_type = 'regular'"
HOCKEY_PAGES = {f"{page.name}.html" for page in PAGES} - {"soccer.html"}


@pytest.mark.parametrize("width", [1280, 360])
def test_every_page_type_is_linked_and_fits_viewport(browser, demo_home, width):
    browser.page.set_viewport_size({"width": width, "height": 800})
    pages = browser.visit_pages(demo_home)
    assert pages.keys() >= HOCKEY_PAGES
    assert max(browser.scroll_widths) == width
    for text in pages.values():
        assert "Simulated data" in text
        assert "left out until" not in text


def test_leader_board_sorts_in_both_directions(browser, demo_home):
    skaters = f"from mart_skater_season where {LATEST_SEASON} and strength = 'all'"
    browser.open_page(demo_home, "skaters.html")
    browser.select_options(minutes=0)
    assert browser.read_numbers("P")[0] == query_scalar(demo_home, f"select max(points) {skaters}")
    excess = sorted(query_frame(demo_home, skaters).goals_above_expected)
    browser.page.click("th >> text='G − xG'")
    assert browser.read_numbers("G − xG") == pytest.approx(excess[::-1][:100], abs=0.0501)
    browser.page.click("th >> text='G − xG'")
    browser.page.click("text=Show more")
    assert browser.read_numbers("G − xG") == pytest.approx(excess, abs=0.0501)


def test_null_values_are_dashes_and_sort_last(browser, demo_home):
    browser.open_page(demo_home, "ratings.html")
    browser.page.click("text=Show more")
    for _ in ("descending", "ascending"):
        browser.page.click("th >> text='EV off'")
        is_missing = [cell == "–" for cell in browser.read_column("EV off")]
        assert is_missing == [position == "G" for position in browser.read_column("Pos")]
        assert any(is_missing) and is_missing == sorted(is_missing)


def test_filters_apply_and_persist_across_reload(browser, demo_home):
    season = query_scalar(demo_home, "select min(season) from dim_game")
    browser.open_page(demo_home, "skaters.html")
    browser.select_options(role="D", minutes=200, season=season, strength="5v5")
    expected = query_frame(
        demo_home,
        f"""from mart_skater_season where season = {season} and game_type = 'regular'
        and strength = '5v5' and position = 'D' and toi_seconds >= 199.5 * 60""",
    )
    actual = zip(browser.read_column("Player"), browser.read_numbers("Shots"), strict=True)
    assert (
        sorted(actual)
        == sorted(zip(expected.player_name, expected.shots_on_goal, strict=True))
        != []
    )
    browser.page.reload()
    browser.wait_for_text()
    assert browser.page.input_value("[name=season]") == str(season)
    assert browser.page.input_value("[name=strength]") == "5v5"


def test_search_ignores_accents_and_minutes_filter(browser, make_patched_home, demo_home):
    least_used_id = query_scalar(
        demo_home,
        f"select arg_min(player_id, toi_seconds) from mart_skater_season where {LATEST_SEASON} "
        "and strength = 'all'",
    )
    home = make_patched_home(
        f"update dim_player set player_name = 'Tim Stützle' where player_id = {least_used_id}"
    )
    assert "Simulated" not in browser.open_page(home, "skaters.html")
    browser.page.fill("[name=find]", "STUTZ tim")
    assert browser.read_column("Player") == ["Tim Stützle"]
    browser.page.fill("[role=search] input", "stutzle")
    browser.open_link(browser.page.locator("[role=search] a"))
    assert browser.page.title() == "Tim Stützle · rinkhouse"


def test_player_page_matches_marts(browser, demo_home):
    leader = query_frame(
        demo_home, "from mart_player_value where position != 'G' order by season desc, war desc"
    )
    leader = leader.iloc[0]
    shot_filter = (
        f"{LATEST_SEASON} and shooter_id = {leader.player_id} "
        "and not is_blocked and not is_empty_net"
    )
    shots = query_frame(demo_home, f"from mart_shot where {shot_filter}")
    browser.open_page(demo_home, f"player.html?player_id={leader.player_id}")
    value_panel = browser.find_panel("Value")
    assert "In-sample" in value_panel.inner_text()
    assert value_panel.locator(".facts dd").all_inner_texts()[0] == f"{leader.war:.1f}"
    assert int(value_panel.locator(".bars > div b").first.inner_text()) >= 95
    assert browser.find_panel("RAPM").locator(".interval").count() >= 4
    assert browser.page.locator(".shot").count() == len(shots)
    assert browser.page.locator(".shot.goal").count() == shots.is_goal.sum()
    assert browser.find_panel("WAR by season").locator(".dot").count() == 3


def test_game_page_shows_every_goal_in_every_chart(browser, demo_home):
    game = query_frame(
        demo_home, "from dim_game where last_period_type = 'OT' order by game_id"
    ).iloc[0]
    shots = query_frame(
        demo_home, f"from mart_shot where game_id = {game.game_id} and not is_blocked"
    )
    goals = shots[shots.is_goal].sort_values("game_seconds")
    browser.open_page(demo_home, f"game.html?game_id={game.game_id}")
    assert browser.read_column("Scorer", browser.find_panel("Goals")) == list(goals.shooter_name)
    assert (
        browser.read_column("Score", browser.find_panel("Goals"))[-1]
        == f"{game.away_score}–{game.home_score}"
    )
    assert browser.read_column("Time", browser.find_panel("Goals"))[-1].startswith("OT ")
    assert browser.find_panel("xG race").locator(".dot").count() == len(goals)
    dots = browser.find_panel("Win probability").locator(".dot:not(.pulled)").all_text_contents()
    assert len(dots) == len(goals)
    assert dots[-1].endswith(" 100.0%" if game.home_won else " 0.0%")
    away_shot_x = browser.page.locator(".shot.away").evaluate_all(
        "all => all.map(c => c.cx.baseVal.value)"
    )
    assert sorted(away_shot_x) == sorted(-shots[~shots.is_home].x)


def test_team_link_preserves_season(browser, demo_home):
    first = query_frame(demo_home, "from mart_team_talent order by season, team").iloc[0]
    browser.open_page(demo_home, f"teams.html?season={first.season}")
    browser.open_link(browser.page.locator("td a", has_text=first.team).first)
    component_goals = browser.find_panel("Talent ledger").locator(".bars > div b").all_inner_texts()
    assert float(component_goals[0].replace("−", "-")) == pytest.approx(
        first.ev_offence, abs=0.0501
    )
    for side in ("Offence", "Defence"):
        assert browser.find_panel(side).locator(".more, .fewer").count() > 100


@pytest.mark.parametrize("url", ["player.html?player_id=1", "game.html", "team.html?team=x"])
def test_unknown_id_shows_empty_state(browser, demo_home, url):
    assert "This report has no such" in browser.open_page(demo_home, url)


def test_markup_in_data_is_escaped(browser, make_patched_home, demo_home):
    markup = '</script><b id=injected>"O\'Neil" & \\ \u2028</b>'
    text_columns = query_frame(
        demo_home,
        """select table_name, column_name from duckdb_columns()
        where data_type = 'VARCHAR' and not internal
        and regexp_matches(column_name, 'name$|^(venue|reasons|detail|player|tournament)$')""",
    )
    quoted = markup.replace("'", "''")
    home = make_patched_home(
        ";".join(
            f"update {table} set {name} = '{quoted}' || {name}"
            for table, name in text_columns.values
        )
    )
    pages = browser.visit_pages(home)
    for name in ("index", "skaters", "lines", "teams", "player", "team", "game"):
        assert '</script><b id=injected>"O\'Neil" & \\' in pages[f"{name}.html"], name
    assert not any("<b id=injected>" in file.read_text() for file in home.glob("report/**/*.*"))
