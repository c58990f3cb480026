"""How each table combines with earlier files. Every scenario has its own teams in one home."""

import duckdb
import pytest

from support.harness import run_cli, run_dbt

pytestmark = pytest.mark.xdist_group("merge rules")

RESULTS = "date,home_team,away_team,home_score,away_score,tournament"
GOALS = "date,home_team,away_team,team,scorer,own_goal,penalty"
SQUADS = "tournament,year,team,player,position,shirt_number,caps"
INJURIES = "as_of,team,player,status"
CONFIRMED = "date,team,player,confirmed_starter"
PREDICTED = "as_of,team,player,predicted_starter"
NAMES = [f"Player {letter * 4}" for letter in "abcdefghijklmnopqrst"]

# Each scenario is its files, then the expected matches. "3 ab 1" is a 1-0 win of a over b on
# 3 March, and "-" is a fixture. A fourth word names a tournament other than the default.
RESULT_SCENARIOS = {
    "edition": (
        ["1 ab 1, 9 ac 3, 12 bd 1, 15 cd 2, 28 bc 0", "1 ab 1, 4 ac 3, 12 be 1, 28 bc 0"],
        "1 ab 1, 4 ac 3, 12 be 1, 28 bc 0",
    ),
    "newest": (["1 ab 1, 5 cd 2", "9 ab 3"], "1 ab 1, 5 cd 2, 9 ab 3"),
    "overlap": (["1 ab 1, 5 cd 2, 9 ac 0", "9 ac 0, 20 bd 1"], "1 ab 1, 5 cd 2, 9 ac 0, 20 bd 1"),
    "twofixes": (
        ["1 ab 1, 5 cd 2, 9 ac 0, 13 bd 1, 20 ad 1", "1 ab 4, 20 ad 5"],
        "1 ab 4, 5 cd 2, 9 ac 0, 13 bd 1, 20 ad 5",
    ),
    "truncated": (
        ["1 ab 1, 5 cd 2, 9 ac 0, 13 bd 1", "5 cd 2, 9 ac 0, 13 bd 1"],
        "1 ab 1, 5 cd 2, 9 ac 0, 13 bd 1",
    ),
    "filtered": (["1 ab 1, 5 cd 2 Other, 9 ac 0", "1 ab 2, 9 ac 0"], "1 ab 2, 5 cd 2, 9 ac 0"),
    "matchday": (
        ["1 ab -, 1 cd -, 5 ac -, 5 bd -", "1 ab 1, 1 cd 2, 5 ac 3"],
        "1 ab 1, 1 cd 2, 5 ac 3, 5 bd -",
    ),
    "rematch": (["1 ab 1", "5 ab 1"], "1 ab 1, 5 ab 1"),
    "additions": (
        ["1 ab 1, 9 ac 0", "5 de 2", "1 ab 1, 9 ac 0, 20 bc 1"],
        "1 ab 1, 5 de 2, 9 ac 0, 20 bc 1",
    ),
    "latefixtures": (["1 ab 1, 5 cd 2", "1 ab -, 5 cd -"], "1 ab 1, 5 cd 2"),
}


def format_results(scenario, matches):
    lines = [RESULTS]
    for match in matches.split(", "):
        day, (home, away), goals, *tournament = match.split()
        score = "," if goals == "-" else f"{goals},0"
        name = "".join([scenario, *tournament])
        lines.append(f"2020-03-{day},{scenario} {home},{scenario} {away},{score},{name}")
    return lines


def format_squad(team, names):
    return [
        SQUADS,
        *(
            f"Cup,2030,{team},{name},MF,{shirt_number},7"
            for shirt_number, name in enumerate(names, 1)
        ),
    ]


def format_goals(*days):
    return [GOALS, *(f"2020-03-{day},Goalia,Rival {day % 2},Goalia,Al,no,no" for day in days)]


def format_lineup(header, day, team, names, is_starter=True):
    return [header, *(f"2030-06-{day},{team},{name},{is_starter}" for name in names)]


FILES = [
    *(
        format_results(scenario, matches)
        for scenario, (files, _) in RESULT_SCENARIOS.items()
        for matches in files
    ),
    format_goals(1, 2, 9, 16, 29),
    format_goals(1, 2, 7, 29),
    format_goals(2, 2),
    [RESULTS, "2030-06-11,Callup,Replaced,,,Cup"],
    format_squad("Callup", NAMES[:18]),
    [SQUADS, "Cup,2030,Callup,New Comer,FW,,"],
    [SQUADS, 'Cup,2030,CALLUP,"AAAA, Player",GK,,'],
    format_squad("Replaced", NAMES[:18]),
    [SQUADS, "Cup,2030,Replaced,New Comer,FW,,"],
    format_squad("Replaced", NAMES[2:]),
    [INJURIES, "2030-06-01,Callup,Player aaaa,out", "2030-06-01,Callup,Player cccc,out"],
    [INJURIES, "2030-06-01,Callup,Player bbbb,doubtful", "2030-06-01,Callup,PLAYER CCCC,fit"],
    format_lineup(CONFIRMED, 11, "Callup", NAMES[:11]),
    format_lineup(CONFIRMED, 11, "Callup", NAMES[:1], is_starter=False),
    format_lineup(CONFIRMED, 11, "Replaced", NAMES[2:13]),
    format_lineup(CONFIRMED, 11, "Replaced", NAMES[3:14]),
    format_lineup(PREDICTED, 1, "Callup", NAMES[5:16]),
    format_lineup(PREDICTED, 2, "Callup", NAMES[:11]),
    format_lineup(PREDICTED, 3, "Callup", NAMES[:1], is_starter=False),
    [SQUADS, *(f"FIFA World Cup,{year},Callup,Al,GK,," for year in (2022, 2026))],
]


@pytest.fixture(scope="module")
def select_rows(tmp_path_factory):
    directory = tmp_path_factory.mktemp("merge-rules")
    for index, lines in enumerate(FILES):
        (directory / f"{index}.csv").write_text("\n".join(lines))
        run_cli(directory / "home", "import", directory / f"{index}.csv")
    models = ("+int_soccer_player_optional_input", "+mart_soccer_tournament")
    run_dbt(
        directory / "home", "build", "--select", *models, "--exclude-resource-type", "unit_test"
    )
    with duckdb.connect(directory / "home/warehouse.duckdb", read_only=True) as connection:
        yield lambda sql: connection.execute(sql).fetchall()


@pytest.mark.parametrize("scenario", RESULT_SCENARIOS)
def test_results_merge_unless_the_file_is_a_new_edition(select_rows, scenario):
    matches = select_rows(
        f"""select concat(day(date), ' ', team[-1], opponent[-1], ' ', ifnull(goals::text, '-'))
        from intermediate.int_soccer_team_match
        where team like '{scenario} %' and team < opponent order by date, team"""
    )
    expected = RESULT_SCENARIOS[scenario][1]
    assert ", ".join(match for (match,) in matches) == expected


def test_goals_follow_the_newest_edition_and_each_matchs_latest_file(select_rows):
    days = "select day(date) from intermediate.int_soccer_record where kind = 'goal' order by 1"
    assert select_rows(days) == [(1,), (2,), (2,), (7,), (29,)]


def test_a_few_players_merge_into_a_squad_and_a_complete_squad_replaces_it(select_rows):
    squads = "from intermediate.int_soccer_squad where edition = 'cup 2030'"
    players = dict(select_rows(f"select team, list(player order by player) {squads} group by team"))
    assert players == {"Callup": ["New Comer", *NAMES[:18]], "Replaced": NAMES[2:]}
    updated = f"select position, shirt_number, caps {squads} and player = 'Player aaaa'"
    assert select_rows(updated) == [("GK", 1, 7)]


def select_optional_input(select_rows, column):
    return dict(
        select_rows(
            f"""select player, {column} from intermediate.int_soccer_player_optional_input
            join intermediate.int_soccer_squad using (player_key) where {column} is not null"""
        )
    )


def test_injury_files_of_one_day_merge_by_player(select_rows):
    expected = {"Player aaaa": 0, "Player bbbb": 0.25, "Player cccc": 1}
    assert select_optional_input(select_rows, "injured_availability") == expected


def test_one_row_updates_a_lineup_and_eleven_starters_replace_it(select_rows):
    starters = select_rows(
        """select team, list(player order by player) from intermediate.int_soccer_record
        where kind = 'confirmed_lineup' and starter group by team"""
    )
    assert dict(starters) == {"Callup": NAMES[1:11], "Replaced": NAMES[3:14]}


def test_a_later_prediction_for_one_player_keeps_the_others(select_rows):
    expected = dict.fromkeys(NAMES[1:11], True) | {NAMES[0]: False}
    assert select_optional_input(select_rows, "is_predicted_starter") == expected


def test_the_world_cup_uses_head_to_head_from_2026(select_rows):
    rules = "select year, is_head_to_head_first from mart_soccer_tournament order by year"
    assert select_rows(rules) == [(2022, False), (2026, True), (2030, False)]
