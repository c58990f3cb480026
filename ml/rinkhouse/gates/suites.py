"""Loads a suite from expectations/ and runs it on a data frame."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

import rinkhouse.gates.expectations  # noqa: F401  (registers the custom expectations)
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.paths import get_suite_path


@cache
def _get_context() -> Any:
    return gx.get_context(
        mode="ephemeral",
        project_config=DataContextConfig(
            store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
            analytics_enabled=False,
            progress_bars=ProgressBarsConfig(globally=False),
        ),
    )


@contextmanager
def _open_batch(frame: pd.DataFrame) -> Iterator[Any]:
    """Yield a batch of `frame` from a temporary data source, since a source retains its frames."""
    sources = _get_context().data_sources
    try:
        asset = sources.add_pandas("warehouse").add_dataframe_asset("table")
        yield asset.add_batch_definition_whole_dataframe("whole").get_batch({"dataframe": frame})
    finally:
        sources.delete("warehouse")


def run_suite(name: str, frame: pd.DataFrame, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    """Run the suite `name` on `frame`, with `parameters` as its `$PARAMETER` values.

    Return one dict per expectation, with the keys `expectation`, `passed` and `evidence`.
    """
    path = get_suite_path(name)
    try:
        declared = json.loads(path.read_bytes())["expectations"]
        suite = gx.ExpectationSuite(name=name, expectations=declared)
    except (ValueError, KeyError, gx.exceptions.GreatExpectationsError) as error:
        raise RinkhouseError(f"{path} is not a valid suite: {error}") from error
    with _open_batch(frame) as batch:
        results = batch.validate(suite, expectation_parameters=parameters).results
    # Great Expectations drops an expectation that it does not know, and an empty suite passes.
    if not declared or len(results) != len(declared):
        raise RinkhouseError(
            f"Only {len(results)} of the {len(declared)} expectations in {path} could be run. "
            "Check their types and arguments."
        )
    return [_summarize_result(result) for result in results]


def _summarize_result(result: Any) -> dict[str, Any]:
    config = result.expectation_config
    errors = [
        info["exception_message"]
        for info in (result.exception_info, *result.exception_info.values())
        if hasattr(info, "get") and info.get("raised_exception")
    ]
    details = result.result
    evidence = errors[0] if errors else details.get("details", {}).get("evidence")
    if evidence is None:
        evidence_keys = ("observed_value", "unexpected_count", "partial_unexpected_list")
        evidence = "{}: {} {}".format(
            config.kwargs.get("column") or config.kwargs.get("column_A") or "table",
            config.description or config.type.replace("_", " "),
            {key: details[key] for key in evidence_keys if key in details},
        )
    return {
        "expectation": config.type,
        "passed": bool(result.success) and not errors,
        "evidence": evidence,
    }
