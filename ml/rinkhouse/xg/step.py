"""The pipeline step for expected goals."""

from rinkhouse.warehouse.session import BuildSession
from rinkhouse.warehouse.step import Step
from rinkhouse.xg.method import METHOD
from rinkhouse.xg.status import collect_status


def run(session: BuildSession) -> None:
    """Update the serving release's scores, if the home has any shots."""
    if not session.connection.sql("from main.fct_shot limit 1").fetchall():
        return
    from rinkhouse.xg.registry.serving import refresh_serving_release

    refresh_serving_release(session)


STEP = Step(
    title="expected goals",
    exposure="xg_fit",
    raw_source="nhl",
    output_source="xg",
    method=METHOD,
    run=run,
    collect_status=collect_status,
    release_column=("fct_shot_xg", "xg_release"),
)
