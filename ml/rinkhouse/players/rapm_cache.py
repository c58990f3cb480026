"""Caches each season's RAPM statistics, so that a refit reads only the seasons that changed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from rinkhouse.core.atomic_write import replace_atomically
from rinkhouse.core.home import Home
from rinkhouse.gates import enforce_suite
from rinkhouse.players import rapm, ridge
from rinkhouse.players.covariates import get_columns_with_prefix
from rinkhouse.players.method import METHOD

StatisticsByStrength = dict[str, list[rapm.HalfSeasonStatistics]]
StintReader = Callable[[int], pd.DataFrame]


def load_pool_statistics(
    home: Home, read_stints: StintReader, stint_fingerprints: Mapping[int, int]
) -> list[StatisticsByStrength]:
    """Return the statistics of each season of a pool, and evict every other cache entry.

    Args:
        home: The home that holds the cache and the gate results.
        read_stints: Reads a season's rows of int_rapm_design. It is called on a cache miss.
        stint_fingerprints: The hash of those rows for each season of the pool.
    """
    directory = home.cache_directory / "rapm"
    paths = {
        season: directory / f"{season}-{METHOD.compute_fingerprint(fingerprint)}.npz"
        for season, fingerprint in stint_fingerprints.items()
    }
    for unused_path in set(directory.glob("*.npz")) - set(paths.values()):
        unused_path.unlink()
    return [_load_or_compute(home, read_stints, season, path) for season, path in paths.items()]


def _load_or_compute(
    home: Home, read_stints: StintReader, season: int, path: Path
) -> StatisticsByStrength:
    # Not `try`/`except`: a gate run in the handler would retain the traceback and its data frames.
    with suppress(OSError, EOFError, BadZipFile):
        return _read_statistics(path, season)
    statistics = _compute_season_statistics(home, read_stints(season), season)
    _write_statistics(path, statistics)
    return statistics


def _compute_season_statistics(
    home: Home, stints: pd.DataFrame, season: int
) -> StatisticsByStrength:
    id_columns = list(rapm.ID_COLUMN_BY_SIDE.values())
    enforce_suite(
        home,
        "rapm_design",
        stints.drop(columns=id_columns).assign(has_attempt=stints["attempts"] > 0),
        f"the stints of {season}",
        controls=get_columns_with_prefix(stints, "control_"),
    )
    return {
        str(strength): rapm.compute_sufficient_statistics(rows)
        for strength, rows in stints.groupby("strength")
    }


def _write_statistics(path: Path, statistics: StatisticsByStrength) -> None:
    """Store each array under the key `<strength> <half> <field>`."""
    arrays: dict[str, Any] = {}
    for strength, half_seasons in statistics.items():
        for half_season in half_seasons:
            fields = vars(half_season.statistics) | {
                "sides": np.array(half_season.skaters.get_level_values("side"), str),
                "ids": np.array(half_season.skaters.get_level_values("player_id")),
            }
            for name, value in fields.items():
                arrays[f"{strength} {half_season.half} {name}"] = value
    with replace_atomically(path) as temp_path, temp_path.open("wb") as file:
        np.savez(file, **arrays)


def _read_statistics(path: Path, season: int) -> StatisticsByStrength:
    fields_by_half: dict[tuple[str, int], dict] = {}
    with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
        for key, value in arrays.items():
            strength, half_text, name = key.split()
            fields_by_half.setdefault((strength, int(half_text)), {})[name] = value
    statistics: StatisticsByStrength = {}
    for (strength, half), fields in fields_by_half.items():
        levels = [fields.pop("sides"), fields.pop("ids")]
        skaters = pd.MultiIndex.from_arrays(levels, names=["side", "player_id"])
        statistics.setdefault(strength, []).append(
            rapm.HalfSeasonStatistics(season, half, skaters, ridge.SufficientStatistics(**fields))
        )
    return statistics
