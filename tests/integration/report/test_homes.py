"""The report of homes in which some marts are not published."""

from support.harness import ROOT, query_frame

# The directories under models/marts/ that `rinkhouse build --through xg` publishes.
THROUGH_XG_DIRECTORIES = ("core", "xg", "analyst")


def build_drop_statements(home, retained_tables):
    tables = query_frame(home, "show tables").name
    return ";".join(f"drop table {table}" for table in tables if table not in retained_tables)


def test_home_built_through_xg_lists_missing_marts(browser, make_patched_home, demo_home):
    built_tables = {
        path.stem
        for directory in THROUGH_XG_DIRECTORIES
        for path in (ROOT / "models/marts" / directory).glob("*.sql")
    }
    pages = browser.visit_pages(make_patched_home(build_drop_statements(demo_home, built_tables)))
    assert "ratings.html" not in pages
    assert "Where he shoots from" in pages["player.html"]
    assert "mart_player_value" in pages["player.html"]
    assert "The xG race" in pages["game.html"]
    assert "Win probability" not in pages["game.html"]


def test_home_without_games_gets_fetch_hint(browser, make_patched_home, demo_home):
    home = make_patched_home(build_drop_statements(demo_home, {"mart_publication"}))
    pages = browser.visit_pages(home)
    assert list(pages) == ["index.html"]
    assert "rinkhouse fetch" in pages["index.html"]
