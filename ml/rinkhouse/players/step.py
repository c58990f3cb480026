"""The build's step for player ratings."""

from rinkhouse.players.method import METHOD
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.warehouse.step import Step


def run(session: BuildSession) -> None:
    has_games = session.connection.sql("from main.dim_game limit 1").fetchall()
    # If every game was removed, the refit must still run to delete the stored ratings.
    if has_games or session.home.list_fit_parts("rapm_rating"):
        from rinkhouse.players.refit import refit_stale_pools

        refit_stale_pools(session.home, session.connection)


STEP = Step(
    title="player ratings",
    exposure="players_fit",
    raw_source="nhl",
    output_source="players",
    method=METHOD,
    run=run,
)
