"""Detects pinned scores whose features have changed since they were scored."""

import numpy as np
import pandas as pd

from rinkhouse.xg.dataset import SHOT_KEY
from rinkhouse.xg.model import XG_TOLERANCE
from rinkhouse.xg.trainer import Trainer

# The `feature_hash` of a score that was stored without one.
UNKNOWN_HASH = 0


def select_pinned(stored: pd.DataFrame) -> pd.DataFrame | None:
    """Return the walk-forward rows of `stored`, each with a `feature_hash`."""
    if stored.empty:
        return None
    pinned = stored[stored["scoring_method"] == "walk_forward"]
    # The nullable type keeps all 64 bits when rows without the column are appended.
    return pinned.assign(feature_hash=pinned.get("feature_hash", UNKNOWN_HASH)).astype(
        {"feature_hash": "Int64"}
    )


def attach_feature_hashes(
    trainer: Trainer, season: int, scores: pd.DataFrame
) -> tuple[pd.DataFrame, int]:
    """Give each new score its `feature_hash`, and count the pinned scores whose hash is stale."""
    shots = scores[SHOT_KEY].merge(trainer.dataset.load_season(season), how="left")
    inputs = shots[[*trainer.recipe.inputs, "is_penalty_shot", "is_located"]]
    current = pd.util.hash_pandas_object(inputs, index=False).to_numpy().view(np.int64)
    hashes = current.copy()
    if "feature_hash" in scores:
        is_pinned = scores["feature_hash"].notna().to_numpy()
        hashes[is_pinned] = scores.loc[is_pinned, "feature_hash"].to_numpy(np.int64)
    is_unknown = hashes == UNKNOWN_HASH
    reproduced = _find_reproducible(trainer, scores[is_unknown], shots[is_unknown])
    hashes[reproduced] = current[reproduced]
    return scores.assign(feature_hash=hashes), int((hashes != current).sum())


def _find_reproducible(trainer: Trainer, scores: pd.DataFrame, shots: pd.DataFrame) -> list[int]:
    """Return the indices of the scores that their own model still gives on the current features."""
    indices: list[int] = []
    for version, rows in scores.groupby("model_version"):
        if model := trainer.read_model(version):
            difference = rows["xg"] - model.predict(shots.loc[rows.index])
            indices.extend(rows.index[difference.abs() <= XG_TOLERANCE])
    return indices
