"""Runs dbt in this process, parsing the project once.

Only this module uses dbt's private API. tests/unit/warehouse/test_private_apis.py checks that API.
"""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from rinkhouse.core.console import show_progress
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.fingerprint import compute_fingerprint
from rinkhouse.core.home import Home
from rinkhouse.core.paths import get_project_root
from rinkhouse.warehouse.graph import Column, Graph, Node

# `checksum` is dbt's hash of a model's or seed's file. The last three define a unit test.
_DEFINITION_FIELDS = (
    *("raw_code", "checksum", "config", "relation_name", "constraints", "test_metadata"),
    *("given", "expect", "overrides"),
)


class DbtClient:
    def __init__(self, home: Home, project_directory: Path) -> None:
        self._home, self._project_directory = home, project_directory

    @cached_property
    def _manifest(self) -> Any:
        with show_progress("Reading the dbt project", total=None):
            return self._invoke_dbt(["parse"])

    def parse_graph(self, settings_fingerprint: str) -> Graph:
        """Parse the project. `settings_fingerprint` becomes part of every node's checksum."""
        manifest = self._manifest
        dbt_nodes = manifest.sources | manifest.nodes | manifest.unit_tests | manifest.exposures
        graph = {node_id: _convert_node(dbt_node) for node_id, dbt_node in dbt_nodes.items()}
        _add_tagged_parents(graph)
        sorter = TopologicalSorter({node_id: node.parents for node_id, node in graph.items()})
        graph = {node_id: graph[node_id] for node_id in sorter.static_order() if node_id in graph}
        for node_id, node in graph.items():
            node.checksum = compute_fingerprint(
                node_id,
                settings_fingerprint,
                _describe_definition(dbt_nodes[node_id]),
                sorted(graph[parent].checksum for parent in node.parents if parent in graph),
            )
        return graph

    def build_nodes(self, nodes: Sequence[Node], label: str, full_refresh: bool = False) -> None:
        """Run exactly `nodes`. Raises RinkhouseError with the message of each one that fails."""
        _reset_compiled_state(self._manifest)
        arguments = ["build", "--indirect-selection=empty", "--select"]
        arguments += [node.selector for node in nodes]
        arguments.append("--vars={skip_tested_games: true, check_partitions: false}")
        if not any(node.kind == "unit_test" for node in nodes):
            # A model's selector also matches its unit tests.
            arguments.append("--exclude-resource-type=unit_test")
        if full_refresh:
            arguments.append("--full-refresh")
        with show_progress(label, total=len(nodes)) as advance:

            def handle_event(event: Any) -> None:
                if event.info.name == "NodeFinished":
                    advance(1)

            results = self._invoke_dbt(arguments, self._manifest, [handle_event])
        failures = [
            f"\n  - {result.node.name}: {_summarize_error(result.message)}"
            for result in results
            if result.status in ("error", "fail")
        ]
        if failures:
            raise RinkhouseError(
                f"dbt failed, so nothing was published:{''.join(failures)}\n"
                "Fix the failed nodes listed above, then rerun the command."
            )

    def _invoke_dbt(
        self,
        arguments: list[str],
        manifest: Any = None,
        callbacks: Sequence[Callable[[Any], None]] = (),
    ) -> Any:
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        options = [
            f"--project-dir={self._project_directory}",
            # The session has the home's warehouse open, so a user's profile must not redirect dbt.
            "--profile=rinkhouse",
            f"--profiles-dir={get_project_root()}",
            f"--target-path={_get_target_directory(self._home)}",
            f"--log-path={_get_target_directory(self._home)}",
            "--target=prod",
            "--log-level=none",
            "--log-level-file=none",
            "--no-write-json",
            "--no-use-colors",
        ]
        # dbt changes the working directory to the project's and does not restore it.
        with _isolate_environment(self._home), chdir(Path.cwd()):
            outcome = dbtRunner(manifest, list(callbacks)).invoke(arguments + options)
        # Otherwise dbt keeps the database open until the process exits.
        DuckDBConnectionManager.close_all_connections()
        if outcome.exception:
            raise RinkhouseError(f"dbt stopped, so nothing was published: {outcome.exception}")
        return outcome.result


def get_compiled_path(home: Home, node_id: str, node: Node) -> Path:
    """Return the file to which dbt writes the node's compiled SQL when it builds the node."""
    package_name = node_id.split(".")[1]
    return _get_target_directory(home) / "compiled" / package_name / node.path


def _get_target_directory(home: Home) -> Path:
    return home.cache_directory / "dbt"


def _convert_node(dbt_node: Any) -> Node:
    kind = str(dbt_node.resource_type)
    node = Node(
        kind=kind,
        name=getattr(dbt_node, "alias", dbt_node.name),
        selector=f"unit_test:{dbt_node.name}" if kind == "unit_test" else ".".join(dbt_node.fqn),
        path=dbt_node.original_file_path.replace("\\", "/"),
        parents=list(dbt_node.depends_on_nodes),
        schema=getattr(dbt_node, "schema", ""),
        materialized=dbt_node.config.get("materialized") or "",
        tags=list(getattr(dbt_node, "tags", [])),
        source_name=getattr(dbt_node, "source_name", ""),
    )
    if kind in ("model", "seed"):
        node.description = dbt_node.description
        node.columns = {
            name: Column(column.description, column.meta | column.config.meta)
            for name, column in dbt_node.columns.items()
        }
    return node


def _describe_definition(dbt_node: Any) -> str:
    """Serialize all that determines a node's rows or result: its SQL, config and column types."""
    fields = dbt_node.to_dict(omit_none=True)
    definition = {name: fields.get(name) for name in _DEFINITION_FIELDS}
    definition["columns"] = [
        [column.get(name) for name in ("name", "data_type", "constraints", "meta", "config")]
        for column in fields.get("columns", {}).values()
    ]
    return json.dumps(definition, sort_keys=True, default=str)


def _add_tagged_parents(graph: Graph) -> None:
    """Make each exposure depend on the models that share a tag with it, which may be a user's."""
    for exposure in graph.values():
        if exposure.kind == "exposure":
            exposure.parents += [
                node_id
                for node_id, node in graph.items()
                if node.kind == "model" and not set(node.tags).isdisjoint(exposure.tags)
            ]


def _reset_compiled_state(manifest: Any) -> None:
    """Without this, dbt omits the ephemeral parents of a model that it compiles a second time."""
    for node in manifest.nodes.values():
        if getattr(node, "compiled", False):
            node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []


def _summarize_error(message: str | None) -> str:
    """Drop blank lines, and DuckDB's tab-indented lists of candidate functions."""
    return "\n".join(
        line for line in (message or "").splitlines() if line.strip() and "\t" not in line
    )


@contextmanager
def _isolate_environment(home: Home) -> Iterator[None]:
    """Point dbt at `home`, and hide the `DBT_*` variables, each of which sets a dbt option."""
    original = dict(os.environ)
    for name in original:
        if name.startswith("DBT_"):
            del os.environ[name]
    os.environ["RINKHOUSE_HOME"] = home.root.as_posix()
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(original)
