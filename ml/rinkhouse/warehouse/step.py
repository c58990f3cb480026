"""The record by which a subject declares its step of the pipeline."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import duckdb

from rinkhouse.core.fingerprint import FitMethod
from rinkhouse.core.home import Home
from rinkhouse.warehouse.session import BuildSession


@dataclass(frozen=True)
class StatusItem:
    """One line of `rinkhouse status`."""

    topic: str
    text: str
    is_incomplete: bool = False
    """Whether the item makes `status --check` fail."""


@dataclass(frozen=True)
class Step:
    """A fit between two dbt runs. A module that declares one must be quick to import."""

    title: str
    """The name in progress messages."""
    exposure: str
    """The dbt exposure whose ancestors the fit reads."""
    raw_source: str
    """The dbt source that the subject's data arrives in. The step is skipped while it is empty."""
    output_source: str
    """The dbt source whose tables the fit writes."""
    method: FitMethod
    """The step runs again when the fingerprint of this method changes."""
    run: Callable[[BuildSession], None]
    collect_status: Callable[[Home, duckdb.DuckDBPyConnection], Iterable[StatusItem]] | None = None
    """Reads the step's lines of `rinkhouse status` from the published marts."""
    release_column: tuple[str, str] | None = None
    """The table and column that name the serving model. Marts never mix two of its values."""

    @property
    def exposure_id(self) -> str:
        return f"exposure.rinkhouse.{self.exposure}"
