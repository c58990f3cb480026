"""Terminal output of the `scorers` commands, read from the published marts."""

import json
import sys
import unicodedata
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from rinkhouse.core.console import print_message, print_table
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.export import write_csv

Row = dict[str, Any]

TOURNAMENT_FORECAST_QUERY = """
    select team, player, position, start_prob, start_prob_source, availability, expected_minutes,
        expected_matches, expected_goals, p_score, is_stand_in
    from mart_soccer_forecast
    where tournament = $tournament and year = $year and source = $source
    order by round(p_score, 6) desc, player_key
"""
# A played knockout match reveals who qualified, so it is listed only if it has a confirmed line-up.
MATCH_FORECAST_QUERY = """
    select date, team, opponent, player, position, start_prob, start_prob_source, availability,
        expected_minutes, expected_goals, p_score, is_stand_in
    from mart_soccer_match_forecast
    where tournament = $tournament and year = $year and source = $source
    qualify is_group_match or not is_played
        or bool_or(start_prob_source like 'confirmed%') over (partition by date, team)
    order by date, team, round(p_score, 6) desc, player_key
"""
TEAM_WARNINGS = {
    "no_fixtures": "These squads have no fixtures under that name, and so no forecast",
    "no_squad": "These teams have no squad under that name",
    "no_history": "These teams have no earlier result under that name, and are rated as average",
}


def print_forecast(
    marts: DuckDBPyConnection, name: str, year: int, source: str, per_match: bool, as_csv: bool
) -> None:
    """Print the forecast of tournament `name` in `year`, and its warnings to standard error.

    `source` is the start-probability source. `per_match` selects one row per player and match.
    """
    tournament = _find_tournament(marts, name, year)
    parameters = {"tournament": tournament["tournament"], "year": year}
    query = MATCH_FORECAST_QUERY if per_match else TOURNAMENT_FORECAST_QUERY
    table = marts.sql(query, params=parameters | {"source": source})
    rows = _fetch_dicts(table)
    _print_relation(table.project("* exclude (is_stand_in)"), as_csv)

    print_message(
        f"{tournament['tournament']} {year}, from data dated before {tournament['cutoff']}."
    )
    if proxy_count := sum(row["is_stand_in"] for row in rows):
        print_message(
            f"In {proxy_count} rows, caps gained since an earlier squad replace the timeline."
        )
    labels = {row["start_prob_source"] for row in rows}
    if source == "predicted_xi" and not labels & {"predicted_xi_start", "predicted_xi_bench"}:
        print_message(
            "No predicted line-up is dated in the 180 days before the first day, so none was used."
        )
    query = """
        from mart_soccer_problem
        where needs_a_look and (tournament = '' or tournament = $tournament and year = $year)
    """
    _print_warnings(_fetch_dicts(marts.sql(query, params=parameters)))


def _find_tournament(marts: DuckDBPyConnection, name: str, year: int) -> Row:
    """Return the row of the one tournament that matches, or raise if it has no forecast."""

    def normalize_name(text: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))

    tournaments = _fetch_dicts(marts.sql("from mart_soccer_tournament order by tournament, year"))
    candidates = [
        row
        for row in tournaments
        if row["year"] == year and normalize_name(name) in normalize_name(row["tournament"])
    ]
    candidates = [
        row for row in candidates if normalize_name(name) == normalize_name(row["tournament"])
    ] or candidates
    if len(candidates) != 1:
        available = ", ".join(f"{row['tournament']!r} {row['year']}" for row in tournaments)
        raise RinkhouseError(
            f"{name!r} {year} is not one of the tournaments with squads: {available}."
        )
    tournament = candidates[0]
    if tournament["cutoff"] is None:
        raise RinkhouseError(
            f"No match of {tournament['tournament']!r} {year} is among the results. Import its "
            "group fixtures, as results with that tournament name and empty scores."
        )
    if not tournament["has_forecast"]:
        raise RinkhouseError(
            f"The fixtures of {tournament['tournament']!r} {year} make no complete group for: "
            f"{tournament['teams_without_group']!r}. Each team must meet every other in its group "
            "once. Add the missing fixtures or correct the spelling, and import the file again."
        )
    return tournament


def _print_warnings(problems: list[Row]) -> None:
    for problem, warning in TEAM_WARNINGS.items():
        if teams := [repr(row["team"]) for row in problems if row["problem"] == problem]:
            print_message(f"{warning}: {', '.join(sorted(teams))}.")
    if late_count := sum(row["row_count"] for row in problems if row["problem"] == "too_late"):
        print_message(
            f"{late_count} rows are dated on or after the first day, and were left out. "
            "Appearances in the tournament's own year count only with an as_of date before it."
        )
    counts = [
        f"{count} {problem.replace('_', ' ')}"
        for problem in ("ambiguous", "unmatched", "assumed", "unknown_team", "no_such_match")
        if (count := sum(row["problem"] == problem for row in problems))
    ]
    if counts:
        print_message(
            f"Names to review: {', '.join(counts)}. List them with `rinkhouse scorers names`."
        )


def print_name_problems(marts: DuckDBPyConnection, include_all: bool, as_csv: bool) -> None:
    """Print the rows of mart_soccer_problem that need review, or all with `include_all`."""
    query = """
        select * exclude (needs_a_look) from mart_soccer_problem
        where needs_a_look or $include_all order by tournament, year, team, name, kind, problem
    """
    _print_relation(marts.sql(query, params={"include_all": include_all}), as_csv)


def print_backtest(marts: DuckDBPyConnection, level: str, as_json: bool) -> None:
    """Print the backtest at `level`, which is `tournament` or `match`, as text or JSON."""

    def fetch_level_rows(mart: str, order: str) -> list[Row]:
        query = f"select * exclude (level) from {mart} where level = $level order by {order}"
        return _fetch_dicts(marts.sql(query, params={"level": level}))

    metric_rows = fetch_level_rows("mart_soccer_backtest", "scope, source desc")
    if not metric_rows:
        raise RinkhouseError(
            "No finished tournament can be replayed. One needs its squads, every score up to "
            "the final, and its goalscorers."
        )
    pooled = [row for row in metric_rows if row["scope"] == "all"]
    scopes = {row["scope"] for row in metric_rows if row["is_held_out"] == pooled[0]["is_held_out"]}
    query = "select tournament || ' ' || year as scope, * from mart_soccer_tournament order by year"
    replayed = [row for row in _fetch_dicts(marts.sql(query)) if row["scope"] in scopes]
    result = {
        "level": level,
        "tournaments": [row["scope"] for row in replayed],
        "goals": sum(row["goals"] or 0 for row in replayed),
        "goals_matched": sum(row["goals_matched"] or 0 for row in replayed),
        "sources": {row["source"]: row for row in pooled},
        "differences": fetch_level_rows(
            "mart_soccer_source_difference", "metric, source desc, versus"
        ),
        "calibration": fetch_level_rows("mart_soccer_calibration", "source desc, bin"),
        "by_tournament": [row for row in metric_rows if row["scope"] != "all"],
    }
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        _print_backtest(result)


def _print_backtest(result: dict[str, Any]) -> None:
    def print_section(title: str, rows: list[Row], columns: str, digits: int = 4) -> None:
        print(f"\n{title}")
        print_table(
            columns.split(), ([row[column] for column in columns.split()] for row in rows), digits
        )

    print_table(["Replayed, each from the day before it began"], zip(result["tournaments"]))
    print(f"{result['goals_matched']} of their {result['goals']} goals matched a squad player.")
    sources = list(result["sources"].values())
    title = f"Who scored in each {result['level']}? Lower is better for brier and log_loss."
    print_section(
        title, sources, "source n brier log_loss auc calibration_error predicted observed"
    )
    print_section("Input data of each source", sources, "source stand_in_rows basis")
    title = "Differences, with 95% intervals from resampling squads. Negative favours the first."
    print_section(
        title, result["differences"], "metric source versus difference low high", digits=5
    )
    print_section("Calibration", result["calibration"], "source bin n predicted observed")
    title = "By tournament, for timeline. The method was chosen on those that are not held out."
    timeline = [row for row in result["by_tournament"] if row["source"] == "timeline"]
    print_section(title, timeline, "scope is_held_out n brier log_loss")


def _fetch_dicts(table: DuckDBPyRelation) -> list[Row]:
    return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]


def _print_relation(table: DuckDBPyRelation, as_csv: bool) -> None:
    if as_csv:
        rounded = [
            f"round({name}, 6) as {name}" if column_type.id == "double" else name
            for name, column_type in zip(table.columns, table.types, strict=True)
        ]
        write_csv(table.project(", ".join(rounded)), sys.stdout)
    else:
        print_table(table.columns, table.fetchall(), digits=3)
