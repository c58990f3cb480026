"""The stored state of the last build, and the fingerprints that invalidate it."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb
import msgspec
import yaml

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.fingerprint import compute_fingerprint
from rinkhouse.core.home import Home
from rinkhouse.warehouse.graph import Graph

# The settings of dbt_project.yml that list directories to parse, with dbt's defaults.
_DEFAULT_PATHS = {
    "macro-paths": ["macros"],
    "model-paths": ["models"],
    "seed-paths": ["seeds"],
    "snapshot-paths": ["snapshots"],
    "test-paths": ["tests"],
}


class BuildState(msgspec.Struct):
    """Which nodes are up to date, and for which inputs. Every dbt run deletes the stored copy."""

    project_fingerprint: str = ""
    source_fingerprints: dict[str, str] = {}
    graph: Graph = {}
    current: set[str] = set()
    """The ids of the nodes that have run on the current inputs."""
    published: set[str] = set()
    """The ids of the models whose current rows are in marts.duckdb."""
    step_fingerprints: dict[str, str] = {}
    """The method fingerprint with which each step last ran, by exposure id."""

    @classmethod
    def load(cls, warehouse: duckdb.DuckDBPyConnection) -> "BuildState":
        try:
            [(state_json,)] = warehouse.execute("from build_state.last_build").fetchall()
            return msgspec.json.decode(state_json, type=cls)
        except (duckdb.CatalogException, msgspec.ValidationError):
            return cls()

    def save(self, warehouse: duckdb.DuckDBPyConnection) -> None:
        warehouse.execute(
            "create or replace table build_state.last_build as select ? as state",
            [msgspec.json.encode(self).decode()],
        )


def compute_project_fingerprint(roots: Sequence[Path]) -> str:
    """Hash every file that dbt parses in the projects at `roots`."""
    return _hash_project_files(roots, _DEFAULT_PATHS.keys())


def compute_settings_fingerprint(roots: Sequence[Path]) -> str:
    """Hash the files that can affect any node: the macros and the project-level YAML."""
    return _hash_project_files(roots, ["macro-paths"])


def _hash_project_files(roots: Sequence[Path], path_settings: Collection[str]) -> str:
    digest = hashlib.sha256()
    for root in roots:
        config = _read_project_config(root)
        paths = list(root.glob("[!.]*.yml"))
        for setting in path_settings:
            for directory in config.get(setting, _DEFAULT_PATHS[setting]):
                paths += (root / directory).rglob("*")
        for path in sorted(filter(Path.is_file, paths)):
            digest.update(os.path.relpath(path, root).encode() + path.read_bytes())
    return digest.hexdigest()


def _read_project_config(root: Path) -> dict[str, list[str]]:
    path = root / "dbt_project.yml"
    try:
        return dict(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise RinkhouseError(f"{path} is not a YAML mapping: {error}") from error


def compute_source_fingerprints(home: Home) -> dict[str, str]:
    """Hash the names, sizes and modification times of each source's files, by `schema.table`."""
    paths_by_source = defaultdict(list)
    for batch_directory in home.list_batches():
        for path in batch_directory.glob("*.parquet"):
            if path.stem.isidentifier():
                paths_by_source[f"raw.{path.stem}"].append(path)
    for path in home.list_fit_parts():
        paths_by_source[f"fits.{path.parent.name}"].append(path)
    return {
        source: compute_fingerprint(*map(_describe_file, paths))
        for source, paths in paths_by_source.items()
    }


def _describe_file(path: Path) -> tuple[str, str, int, int]:
    status = path.stat()
    return path.parent.name, path.name, status.st_size, status.st_mtime_ns
