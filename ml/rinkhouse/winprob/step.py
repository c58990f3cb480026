"""The pipeline step for win probability."""

from rinkhouse.warehouse.session import BuildSession
from rinkhouse.warehouse.step import Step
from rinkhouse.winprob.method import METHOD


def run(session: BuildSession) -> None:
    """Refit and rescore the stale partitions. NumPy and pandas are imported only when it runs."""
    from rinkhouse.winprob.refit import refit_stale_partitions

    refit_stale_partitions(session)


STEP = Step(
    title="win probability",
    exposure="winprob_fit",
    raw_source="nhl",
    output_source="winprob",
    method=METHOD,
    run=run,
)
