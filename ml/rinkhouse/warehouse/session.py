"""A locked warehouse, which builds the requested dbt nodes and skips those that are current."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from rinkhouse.core.console import handle_interrupt
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.core.paths import get_project_root
from rinkhouse.core.user_project import find_user_project, link_package, record_user_project
from rinkhouse.warehouse import test_cache
from rinkhouse.warehouse.build_state import (
    BuildState,
    compute_project_fingerprint,
    compute_settings_fingerprint,
    compute_source_fingerprints,
)
from rinkhouse.warehouse.connections import open_warehouse
from rinkhouse.warehouse.dbt_runner import DbtClient
from rinkhouse.warehouse.graph import (
    BUILT_KINDS,
    find_ancestors_and_tests,
    find_descendants,
    find_sources,
)


class BuildSession:
    """The warehouse connection, the dbt graph and the build state, for one command."""

    def __init__(
        self, home: Home, connection: duckdb.DuckDBPyConnection, full_refresh: bool
    ) -> None:
        self.home, self.connection = home, connection
        self._full_refresh = full_refresh
        self.state = BuildState() if full_refresh else BuildState.load(connection)
        project_roots = _prepare_projects(home)
        self._dbt = DbtClient(home, project_roots[0])
        self._invalidate_changed_definitions(project_roots)
        self.graph = self.state.graph
        self._invalidate_external_sources()
        if any(source.startswith("fits.") for source in self._invalidate_changed_sources()):
            # Fit files were restored or deleted, so every step must check its outputs again.
            self.state.step_fingerprints.clear()

    def has_data(self, source_name: str) -> bool:
        """Return whether any table of the dbt source `source_name` has a file in the home."""
        tables = (self.graph[node_id] for node_id in find_sources(self.graph, {source_name}))
        return any(table.qualified_name in self.state.source_fingerprints for table in tables)

    def is_step_current(self, exposure_id: str, method_fingerprint: str) -> bool:
        """Return whether the step last ran on the current inputs, with the same method."""
        self._invalidate_changed_sources()
        return (
            exposure_id in self.state.current
            and self.state.step_fingerprints.get(exposure_id) == method_fingerprint
        )

    def record_step(self, exposure_id: str, method_fingerprint: str) -> None:
        self.state.current.add(exposure_id)
        self.state.step_fingerprints[exposure_id] = method_fingerprint
        self.save_state()

    def find_stale_nodes(self, target_ids: Iterable[str]) -> set[str]:
        """Return the targets, ancestors and tests that dbt must still run."""
        self._invalidate_changed_sources()
        # A unit test reads no data, so one pass holds until its checksum changes.
        skipped = self.state.current | test_cache.find_passed_unit_tests(
            self.connection, self.graph
        )
        stale_ids = {
            node_id
            for node_id in find_ancestors_and_tests(self.graph, target_ids) - skipped
            if self.graph[node_id].kind in BUILT_KINDS
        }
        # `dbt build` runs a unit test only together with its model, which is its first parent.
        unit_tests = [self.graph[i] for i in stale_ids if self.graph[i].kind == "unit_test"]
        return stale_ids | {unit_test.parents[0] for unit_test in unit_tests}

    def build_stale_nodes(self, target_ids: Iterable[str], label: str) -> None:
        """Run the nodes that `find_stale_nodes` gives, under the progress label `label`."""
        stale_ids = self.find_stale_nodes(target_ids)
        if not stale_ids:
            return
        stale_nodes = [self.graph[node_id] for node_id in stale_ids]
        self._dbt.build_nodes(stale_nodes, label, self._full_refresh)
        self.state.current |= stale_ids
        self.state.published -= stale_ids
        test_cache.record_passed_unit_tests(self.connection, stale_nodes)
        test_cache.record_tested_partitions(self.connection, self.graph, self.state.current)
        self.save_state()

    def create_source_views(self) -> None:
        """Point the source views at this home's files. Any dbt run does that, so run one seed."""
        seed = next(node for node in self.graph.values() if node.kind == "seed")
        self._dbt.build_nodes([seed], "Sources")
        self.save_state()

    def save_state(self) -> None:
        self._invalidate_changed_sources()
        self.state.save(self.connection)

    def _invalidate_changed_definitions(self, project_roots: Sequence[Path]) -> None:
        """If a project file has changed, parse again, and mark nodes with new checksums stale."""
        project_fingerprint = compute_project_fingerprint(project_roots)
        if self.state.project_fingerprint == project_fingerprint:
            return
        graph = self._dbt.parse_graph(compute_settings_fingerprint(project_roots))
        built_checksums = {self.state.graph[node_id].checksum for node_id in self.state.current}
        self.state.current = {i for i, node in graph.items() if node.checksum in built_checksums}
        self.state.project_fingerprint, self.state.graph = project_fingerprint, graph
        # A description may have changed, or a table may have been removed.
        self.state.published.clear()
        test_cache.reset_tested_partitions(self.connection)
        self.state.save(self.connection)

    def _invalidate_external_sources(self) -> None:
        """Mark what reads a user's own source as stale, since its changes cannot be detected."""
        external_ids = [
            node_id
            for node_id, node in self.graph.items()
            if node.kind == "source" and not node_id.startswith("source.rinkhouse.")
        ]
        self.state.current -= find_descendants(self.graph, external_ids)

    def _invalidate_changed_sources(self) -> set[str]:
        """Mark the descendants of each changed source as stale, and return those sources' names."""
        stored, actual = self.state.source_fingerprints, compute_source_fingerprints(self.home)
        changed_names = {name for name in stored | actual if stored.get(name) != actual.get(name)}
        changed_ids = [i for i, node in self.graph.items() if node.qualified_name in changed_names]
        stale_ids = find_descendants(self.graph, changed_ids)
        self.state.source_fingerprints = actual
        # A view reads the new rows without being rebuilt.
        self.state.current -= {i for i in stale_ids if self.graph[i].materialized != "view"}
        self.state.published -= stale_ids
        return changed_names


def _prepare_projects(home: Home) -> list[Path]:
    """Return the dbt projects that build `home`, the root one first, and link a user's to ours."""
    user_project = find_user_project(home)
    if user_project is None:
        return [get_project_root()]
    link_package(user_project)
    record_user_project(home, user_project)
    package_configs = sorted(user_project.glob("dbt_packages/*/dbt_project.yml"))
    return [user_project, *(path.parent for path in package_configs)]


@contextmanager
def open_session(home: Home, full_refresh: bool = False) -> Iterator[BuildSession]:
    """Lock `home` and open its warehouse. dbt shares the connection's database and its cache."""
    with handle_interrupt(), home.acquire_write_lock(), open_warehouse(home) as connection:
        try:
            yield BuildSession(home, connection, full_refresh)
        except (duckdb.OperationalError, duckdb.FatalException) as error:
            raise RinkhouseError(
                f"DuckDB failed on {home.warehouse_path}: {error}\n"
                "The published marts are intact. Fix the cause, then rerun the command."
            ) from error
