"""The subset of dbt's manifest that a build needs, which is cheap to store and to load."""

from collections.abc import Iterable
from typing import Any

import msgspec

BUILT_KINDS = ("model", "seed", "snapshot", "test", "unit_test")


class Column(msgspec.Struct):
    description: str
    meta: dict[str, Any] = {}


class Node(msgspec.Struct):
    kind: str
    """dbt's resource type, such as `model`, `source` or `exposure`."""
    name: str
    selector: str = ""
    """The `--select` argument that matches this node."""
    path: str = ""
    parents: list[str] = []
    schema: str = ""
    materialized: str = ""
    description: str = ""
    columns: dict[str, Column] = {}
    tags: list[str] = []
    source_name: str = ""
    checksum: str = ""
    """A hash of the node's definition, its ancestors' and the macros. It omits descriptions."""

    @property
    def qualified_name(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def is_published(self) -> bool:
        is_stored = self.kind in ("model", "seed", "snapshot") and self.materialized != "ephemeral"
        return is_stored and self.schema == "main"


Graph = dict[str, Node]
"""Nodes by dbt's unique id, in topological order."""


def find_sources(graph: Graph, source_names: set[str]) -> set[str]:
    """Return the ids of the tables of these dbt sources."""
    return {node_id for node_id, node in graph.items() if node.source_name in source_names}


def find_descendants(graph: Graph, root_ids: Iterable[str]) -> set[str]:
    """Return `root_ids` and every node that depends on one of them."""
    descendants = set(root_ids)
    for node_id, node in graph.items():
        if not descendants.isdisjoint(node.parents):
            descendants.add(node_id)
    return descendants


def find_ancestors_and_tests(graph: Graph, target_ids: Iterable[str]) -> set[str]:
    """Return `target_ids`, their ancestors, and the tests whose parents are all among those."""
    ancestors = set(target_ids)
    for node_id, node in reversed(graph.items()):
        if node_id in ancestors:
            ancestors.update(node.parents)
    return ancestors | {
        node_id
        for node_id, node in graph.items()
        if node.kind in ("test", "unit_test") and ancestors.issuperset(node.parents)
    }
