"""Releases: promoted recipes with their pinned models and scores.

The last entry of the promotion log names the serving release.
"""

import re
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from rinkhouse.core import fit_store
from rinkhouse.core.atomic_write import replace_atomically, write_text_atomically
from rinkhouse.core.home import Home
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.registry.paths import get_release_path
from rinkhouse.xg.registry.switch_state import mark_switch_started


class Release(msgspec.Struct):
    name: str
    recipe: Recipe
    replaces: str | None = None
    pinned_models: dict[str, str] = msgspec.field(default_factory=dict, name="slots")
    """Model versions by split key, as `WalkForwardScorer` describes."""
    seasons_needing_retrain: list[int] = msgspec.field(default_factory=list, name="unlearned")
    """Seasons whose pinned models were trained before older games were imported."""
    stale_score_counts: dict[int, int] = {}
    """By season, the number of pinned scores whose features have changed since."""
    is_clock_gated: bool = False
    """False for a release that was stored without the clock gate, until a build tests it."""
    leak_failure: str | None = msgspec.field(default=None, name="leak_fault")
    """Describes the leak test that the release fails. It is never cleared."""

    @property
    def needs_rescoring(self) -> bool:
        return bool(
            self.leak_failure
            or self.seasons_needing_retrain
            or any(self.stale_score_counts.values())
        )

    def get_newest_base(self) -> tuple[int, str] | None:
        return find_newest_base(self.pinned_models)

    def save(self, home: Home) -> None:
        with replace_atomically(get_release_path(home, self.name)) as temp_path:
            temp_path.write_bytes(msgspec.json.format(msgspec.json.encode(self)))

    def get_partition_name(self, season: int | str) -> str:
        """Return the partition of `fits.shot_xg` that holds the scores of `season`."""
        return f"{self.name}-{season}"

    def read_scores(self, home: Home, season: int) -> pd.DataFrame:
        return fit_store.read_table(home, "shot_xg", self.get_partition_name(season))


def find_newest_base(pinned_models: dict[str, str]) -> tuple[int, str] | None:
    """Return the season and version of the newest base model in `pinned_models`."""
    newest_key = max(
        (key for key in pinned_models if key.partition("/")[0].isdigit()), default=None
    )
    return (int(newest_key.partition("/")[0]), pinned_models[newest_key]) if newest_key else None


def load_release(home: Home, name: str) -> Release:
    return msgspec.json.decode(get_release_path(home, name).read_bytes(), type=Release)


def _get_challenger_path(home: Home) -> Path:
    return home.fits_directory / "xg" / "challenger.json"


def save_challenger(home: Home, recipe: Recipe) -> None:
    """Store `recipe` as the one that `promote` evaluates by default."""
    write_text_atomically(_get_challenger_path(home), msgspec.json.encode(recipe).decode())


def load_challenger(home: Home) -> Recipe | None:
    """Return the recipe as `train` last fitted it, or None before the first `train`."""
    path = _get_challenger_path(home)
    return msgspec.json.decode(path.read_bytes(), type=Recipe) if path.exists() else None


def get_serving_release(home: Home) -> Release | None:
    """Return the release that the promotion log names, or None before the first build."""
    log = fit_store.read_table(home, "promotion")
    return load_release(home, log["serving"].iloc[-1]) if len(log) else None


def create_release(home: Home, recipe: Recipe, replaces: Release | None) -> Release:
    """Return a new release of `recipe`, deleting scores that an interrupted attempt left.

    It serves only once it is in the promotion log. `replaces` is the target of a rollback.
    """
    entry_number = len(fit_store.read_table(home, "promotion")) + 1
    # The name becomes a file name that dbt and DuckDB find with glob patterns.
    stem = re.sub(r"[^\w.-]+", "-", recipe.name).strip("-._") or "recipe"
    release = Release(
        f"{stem}-{entry_number}", recipe, replaces.name if replaces else None, is_clock_gated=True
    )
    for path in (home.fits_directory / "shot_xg").glob("*.parquet"):
        if path.stem.rpartition("-")[0] == release.name:
            path.unlink()
    return release


def append_promotion_log(
    home: Home, outcome: str, recipe_name: str, serving_release: Release, **details: Any
) -> None:
    """Append an entry to the promotion log. This atomic write makes `serving_release` serve.

    `outcome` is the value of the column `verdict`, and `details` are further columns.
    """
    log = fit_store.read_table(home, "promotion")
    entry = {
        "entry": len(log) + 1,
        "decided_at": pd.Timestamp.now("UTC").tz_localize(None),
        "verdict": outcome,
        "recipe": recipe_name,
        "incumbent": log["serving"].iloc[-1] if len(log) else None,
        "serving": serving_release.name,
    }
    if outcome not in ("first", "refused"):
        mark_switch_started(home, len(log) + 1)
    fit_store.write_partition(
        home, "promotion", pd.DataFrame([*log.to_dict("records"), entry | details])
    )
