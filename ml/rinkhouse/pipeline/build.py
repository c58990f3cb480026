"""A build: dbt runs and fits alternate, and then the marts are published."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from rinkhouse.core.console import print_message
from rinkhouse.core.home import Home
from rinkhouse.pipeline.steps import STEPS
from rinkhouse.warehouse.graph import Graph, find_descendants, find_sources
from rinkhouse.warehouse.publish import publish_marts
from rinkhouse.warehouse.session import BuildSession, open_session
from rinkhouse.warehouse.step import Step
from rinkhouse.xg.step import STEP as XG_STEP


@dataclass(frozen=True)
class BuildScope:
    steps: Sequence[Step]
    tag: str | None = None
    """The dbt tag of the marts to build, or None for every model."""


FULL_BUILD = BuildScope(STEPS)
SCOPES_BY_THROUGH = {
    "features": BuildScope([], tag="through_features"),
    "xg": BuildScope([XG_STEP], tag="through_xg"),
}


def run_build(home: Home, scope: BuildScope = FULL_BUILD, full_refresh: bool = False) -> None:
    with open_session(home, full_refresh) as session:
        run_steps_and_publish(session, scope)


def run_steps_and_publish(session: BuildSession, scope: BuildScope = FULL_BUILD) -> None:
    """Run the stale steps of `scope`, build its marts, and publish."""
    start_time = time.monotonic()
    is_full_build = scope.tag is None
    skipped_nodes = _find_nodes_without_data(session)
    marts = {
        node_id
        for node_id, node in session.graph.items()
        if (node.kind == "model" or node.is_published) and (is_full_build or scope.tag in node.tags)
    } - skipped_nodes
    for index, step in enumerate(scope.steps):
        if step.exposure_id not in skipped_nodes:
            # Also select marts with no pending fit, to reduce dbt invocations.
            _run_step(
                session, step, marts - _find_blocked_nodes(session.graph, scope.steps[index:])
            )
    session.build_stale_nodes(marts, "Marts")
    release_columns = [step.release_column for step in STEPS if step.release_column]
    marts_path = session.home.marts_path
    if publish_marts(session, is_full_build, release_columns):
        print_message(f"Published {marts_path} in {time.monotonic() - start_time:.0f} s")
    else:
        print_message(f"Nothing new: {marts_path} is up to date")


def _run_step(session: BuildSession, step: Step, unblocked_marts: set[str]) -> None:
    fingerprint = step.method.compute_fingerprint()
    if session.is_step_current(step.exposure_id, fingerprint):
        return
    print_message(f"Updating {step.title}")
    if session.find_stale_nodes([step.exposure_id]):
        session.build_stale_nodes([step.exposure_id, *unblocked_marts], f"Tables for {step.title}")
    step.run(session)
    session.record_step(step.exposure_id, fingerprint)


def _find_blocked_nodes(graph: Graph, pending_steps: Sequence[Step]) -> set[str]:
    """Return the nodes that read an output of `pending_steps`."""
    return find_descendants(graph, find_sources(graph, {s.output_source for s in pending_steps}))


def _find_nodes_without_data(session: BuildSession) -> set[str]:
    """Return the nodes that depend only on subjects of which the home has no raw data."""
    graph = session.graph
    loaded_sources: set[str] = set()
    empty_sources: set[str] = set()
    for step in STEPS:
        source_names = loaded_sources if session.has_data(step.raw_source) else empty_sources
        source_names.update([step.raw_source, step.output_source])
    if not loaded_sources:
        # An empty home still publishes its tables, so that queries return no rows and do not fail.
        return set()
    return find_descendants(graph, find_sources(graph, empty_sources)) - find_descendants(
        graph, find_sources(graph, loaded_sources)
    )
