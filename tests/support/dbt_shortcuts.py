"""Skips the dbt work that every home would otherwise repeat in one pytest process."""

from contextlib import ExitStack, contextmanager
from unittest import mock

from rinkhouse.warehouse import test_cache
from rinkhouse.warehouse.build_state import compute_project_fingerprint
from rinkhouse.warehouse.dbt_runner import DbtClient

_parse_project = DbtClient._manifest.func
_manifests = {}


def _get_shared_manifest(client):
    """dbt parses a project from scratch for each new home, although the result is the same."""
    directory = client._project_directory
    key = (directory, compute_project_fingerprint([directory]))
    if key not in _manifests:
        _manifests[key] = _parse_project(client)
    return _manifests[key]


def _list_unit_tests(_warehouse, graph):
    return {node_id for node_id, node in graph.items() if node.kind == "unit_test"}


@contextmanager
def skip_repeated_dbt_work(run_unit_tests):
    """Share parsed projects between homes and, unless `run_unit_tests`, skip dbt's unit tests."""
    with ExitStack() as stack:
        stack.enter_context(
            mock.patch.object(DbtClient, "_manifest", property(_get_shared_manifest))
        )
        if not run_unit_tests:
            stack.enter_context(
                mock.patch.object(test_cache, "find_passed_unit_tests", _list_unit_tests)
            )
        yield
