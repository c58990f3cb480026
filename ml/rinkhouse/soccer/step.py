"""The pipeline step for soccer scorers."""

from rinkhouse.soccer.method import METHOD
from rinkhouse.soccer.status import collect_status
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.warehouse.step import Step


def run_soccer_step(session: BuildSession) -> None:
    from rinkhouse.soccer.refit import refit_tournaments

    refit_tournaments(session)


STEP = Step(
    title="soccer scorers",
    exposure="soccer_fit",
    raw_source="soccer",
    output_source="soccer_fits",
    method=METHOD,
    run=run_soccer_step,
    collect_status=collect_status,
)
