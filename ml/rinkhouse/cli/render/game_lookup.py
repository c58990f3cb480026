"""Finds a game in the published marts, by id or by team and date."""

from datetime import date
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.warehouse.connections import list_published_tables

_GAMES_SQL = """
with games as (
    select game_id, game_date, away_team, home_team, true as is_played from dim_game
    union all
    select game_id, game_date, away_team, home_team, false from mart_game_forecast
)
"""

_TEAM_NAMES_SQL = """
select distinct unnest([home_team, away_team]), unnest([home_team_name, away_team_name])
from (from dim_game union all by name select home_team, away_team from mart_game_forecast)
"""


class _Game(NamedTuple):
    game_id: int
    game_date: date
    away_team: str
    home_team: str
    is_played: bool


def require_win_probability(marts: DuckDBPyConnection) -> None:
    """Raise RinkhouseError unless `marts` has the win probability tables."""
    if "fct_win_probability" not in list_published_tables(marts):
        raise RinkhouseError(
            "Win probability is not built yet. Run `rinkhouse build`, without --through."
        )


def find_game(
    marts: DuckDBPyConnection, game_id: int | None, team: str | None, game_date: date | None
) -> int:
    """Return the id of the one game in `marts` that matches every filter that is not None.

    Args:
        game_id: The NHL's id for the game.
        team: An abbreviation, or part of a team's name, in any case.
        game_date: The game's local date. If None, the latest played game is selected, or else the
            next scheduled one.
    """
    abbreviation = _resolve_team(marts, team) if team else None
    rows = marts.execute(f"{_GAMES_SQL} from games order by game_date, game_id").fetchall()
    games = [
        game
        for game in map(_Game._make, rows)
        if game_id in (None, game.game_id)
        and abbreviation in (None, game.away_team, game.home_team)
    ]
    if not games:
        raise RinkhouseError(
            f"There is no game {game_id}{f' of {abbreviation}' if team else ''} in this home. "
            f"Download it with `rinkhouse fetch --game {game_id}` and build, or find a game "
            "with --team and --date."
            if game_id is not None
            else "This home has no games yet. Run `rinkhouse fetch`, then `rinkhouse build`."
        )
    if game_date is None:
        played_games = [game for game in games if game.is_played]
        return (played_games[-1] if played_games else games[0]).game_id
    games_on_date = [game for game in games if game.game_date == game_date]
    if len(games_on_date) == 1:
        return games_on_date[0].game_id
    if games_on_date:
        raise RinkhouseError(
            f"{game_date} has {len(games_on_date)} games. Add --team, or an id:"
            f"{_format_games(games_on_date)}"
        )
    nearest = sorted(games, key=lambda game: abs(game.game_date - game_date))[:3]
    raise RinkhouseError(
        f"No matching game is on {game_date}. Nearest games:{_format_games(sorted(nearest))}"
    )


def _format_games(games: list[_Game]) -> str:
    return "".join(
        f"\n  {game.game_id}  {game.game_date}  {game.away_team} at {game.home_team}"
        for game in games
    )


def _resolve_team(marts: DuckDBPyConnection, team: str) -> str:
    team_names, search_text = marts.execute(_TEAM_NAMES_SQL).fetchall(), team.strip().casefold()
    matches = {
        abbreviation for abbreviation, _ in team_names if abbreviation.casefold() == search_text
    } or {
        abbreviation for abbreviation, name in team_names if search_text in (name or "").casefold()
    }
    if len(matches) == 1:
        return matches.pop()
    choices = (
        ", ".join(sorted(matches or {abbreviation for abbreviation, _ in team_names})) or "none yet"
    )
    raise RinkhouseError(
        f"{team!r} matches {'several teams' if matches else 'no team'}. Choices: {choices}."
    )
