"""Prints one game's summary from the published marts."""

from types import SimpleNamespace as Row

from duckdb import DuckDBPyConnection

from rinkhouse.cli.render.text_chart import format_period, render_text_chart
from rinkhouse.core.console import escape_control_characters, print_table
from rinkhouse.winprob import COLUMN_BY_MODEL

TOP_PLAY_COUNT = 5
SUFFIX_BY_LAST_PERIOD_TYPE = {"OT": " in overtime", "SO": " in a shootout"}


def print_game_summary(marts: DuckDBPyConnection, game_id: int, model: str) -> None:
    """Print the summary of `game_id`, or its forecast if it is unplayed.

    `model` is the key of COLUMN_BY_MODEL whose probabilities are charted.
    """

    def read_rows(table: str, sql_suffix: str = "") -> list[Row]:
        cursor = marts.execute(f"from {table} where game_id = {game_id:d} {sql_suffix}")
        names = [column[0] for column in cursor.description]
        return [Row(**dict(zip(names, row, strict=True))) for row in cursor.fetchall()]

    if forecasts := read_rows("mart_game_forecast"):
        _print_forecast(forecasts[0])
        return
    (game,) = read_rows("dim_game")
    _print_escaped(f"{game.away_team_name or game.away_team} {game.away_score}", end=" at ")
    _print_escaped(f"{game.home_team_name or game.home_team} {game.home_score}", end="")
    _print_escaped(SUFFIX_BY_LAST_PERIOD_TYPE.get(game.last_period_type, ""))
    game_label = "playoff game" if game.game_type == "playoff" else "game"
    _print_escaped(f"{game.game_date}, {game_label} {game_id}")
    _print_totals(read_rows("mart_team_game", "and strength = 'all' order by is_home"))
    plays = read_rows("fct_event_win_probability", "order by event_order")
    minutes = read_rows("fct_win_probability", "order by game_seconds")
    if not minutes:
        print("\nThis game has no win probability yet. Run `rinkhouse build`.")
        return
    _print_chart(
        game, [getattr(minute, COLUMN_BY_MODEL[model]) for minute in minutes], plays, model
    )
    _print_top_plays(game, plays)
    decisions = read_rows("mart_goalie_decision", "order by game_seconds, team, moment_number")
    _print_goalie_changes(
        [decision for decision in decisions if decision.moment != "trailing_late"]
    )
    _print_goalie_pulls([decision for decision in decisions if decision.moment == "trailing_late"])


def _print_escaped(text: str, end: str = "\n") -> None:
    print(escape_control_characters(text), end=end)


def _format_probability(probability: float) -> str:
    """Format a percentage. Only exactly 0 and 1 are shown as 0.0% and 100.0%."""
    return f"{min(max(probability, 0.001), 0.999) if 0 < probability < 1 else probability:.1%}"


def _format_duration(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02d}"


def _format_game_clock(seconds: int) -> str:
    """Format game `seconds` as period and elapsed time. 1200 is `1st 20:00`, not `2nd 00:00`."""
    period = max(seconds - 1, 0) // 1200
    return f"{format_period(period + 1)} {_format_duration(seconds - 1200 * period):0>5}"


def _print_forecast(game: Row) -> None:
    _print_escaped(f"{game.away_team} at {game.home_team}")
    print(f"{game.game_date}, game {game.game_id}, not played yet\n")
    print_table(
        ["team", "chance", "likely starter"],
        [
            (team, _format_probability(probability), goalie or "unknown")
            for team, probability, goalie in (
                (game.away_team, game.away_win_probability, game.away_goalie_name),
                (game.home_team, game.home_win_probability, game.home_goalie_name),
            )
        ],
    )


def _print_totals(teams: list[Row]) -> None:
    print()
    print_table(
        ["team", "goals", "xG", "shots on goal", "attempts"],
        [(team.team, team.gf, team.xgf, team.sf, team.cf) for team in teams],
        digits=2,
    )


def _print_chart(game: Row, probabilities: list[float], plays: list[Row], model: str) -> None:
    favourite = game.home_team if probabilities[0] >= 0.5 else game.away_team
    opening_probability = _format_probability(max(probabilities[0], 1 - probabilities[0]))
    print()
    _print_escaped(
        f"Win probability ({model} model): {favourite} began at {opening_probability}. "
        "▲ and ▼ are goals."
    )
    goal_marks: dict[int, str] = {}
    for play in plays:
        if play.event_type == "goal":
            minute, mark = play.game_seconds // 60 + 1, "▲" if play.is_home else "▼"
            goal_marks[minute] = mark if goal_marks.get(minute, mark) == mark else "◆"
    # Only the default model has event-level probabilities, which extend the chart into overtime.
    if model == "default":
        for second in range(3600, game.length_seconds or 0, 60):
            prior_probabilities = [
                play.home_win_probability for play in plays if play.game_seconds < second
            ]
            probabilities.append(prior_probabilities[-1])
    if goal_marks and max(goal_marks) > len(probabilities):
        goal_marks[len(probabilities)] = goal_marks[max(goal_marks)]
    for line in render_text_chart(
        [*probabilities, float(game.home_won)], game.home_team, game.away_team, goal_marks
    ):
        _print_escaped(line)


def _print_top_plays(game: Row, plays: list[Row]) -> None:
    nonzero_plays = [play for play in plays if play.win_probability_added]
    top_plays = sorted(nonzero_plays, key=lambda play: -abs(play.win_probability_added))[
        :TOP_PLAY_COUNT
    ]
    if not top_plays:
        return
    print("\nBiggest swings")
    print_table(
        ["when", "team", "play", "player", "added", f"{game.home_team} before", "after"],
        [
            (
                _format_game_clock(play.game_seconds),
                play.team,
                play.event_type,
                play.player_name,
                f"{play.win_probability_added:+.1%}",
                _format_probability(play.home_win_probability_before),
                _format_probability(play.home_win_probability),
            )
            for play in sorted(top_plays, key=lambda play: play.event_order)
        ],
    )


def _print_goalie_changes(decisions: list[Row]) -> None:
    if not decisions:
        return
    print("\nStarter or backup")
    for team, decision in {decision.team: decision for decision in decisions}.items():
        _print_escaped(
            f"{team}: {decision.starter_name or 'unknown'}, "
            f"backed by {decision.backup_name or 'unknown'}"
        )
    print_table(
        ["when", "team", "after", "lead", "in net", "starter", "backup", "advice"],
        [
            (
                _format_game_clock(decision.game_seconds),
                decision.team,
                "goal" if decision.moment == "goal_against" else "period",
                decision.score_diff,
                "starter" if decision.is_starter_in else "backup",
                _format_probability(decision.starter_win_probability),
                _format_probability(decision.backup_win_probability),
                decision.advice,
            )
            for decision in decisions
        ],
    )


def _print_goalie_pulls(decisions: list[Row]) -> None:
    if not decisions:
        return
    print("\nPulling the goalie (time left, and the chance of winning with that plan)")
    print_table(
        ["from", "team", "lead", "best", "chance", "coach", "chance", "advice"],
        [
            (
                _format_duration(3600 - decision.game_seconds),
                decision.team,
                decision.score_diff,
                _format_duration(3600 - decision.best_pull_seconds),
                _format_probability(decision.best_pull_win_probability),
                _format_duration(3600 - decision.actual_pull_seconds)
                if decision.actual_pull_seconds
                else "no pull",
                _format_probability(decision.actual_pull_win_probability),
                decision.advice,
            )
            for decision in decisions
        ],
    )
