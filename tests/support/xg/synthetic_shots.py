"""A frame of shots with planted effects, for tests that need no home."""

import numpy as np
import pandas as pd
from scipy.special import expit

FEATURES = ["shot_distance", "shot_angle", "shot_type", "is_empty_net"]


def make_shots(row_count=6000):
    """Return shots as `ShotDataset` does. Distance and an empty net matter, and angle does not."""
    random = np.random.default_rng(0)
    distance = random.uniform(5, 60, row_count).astype("float32")
    is_empty_net = random.random(row_count) < 0.08
    is_goal = random.random(row_count) < expit(-0.06 * distance + 2.5 * is_empty_net)
    is_on_target = is_goal | (random.random(row_count) < 0.7)
    angle = np.where(random.random(row_count) < 0.1, np.nan, random.uniform(0, 90, row_count))
    shot_types = random.choice(["wrist", "slap", None], row_count, p=[0.6, 0.3, 0.1])
    return pd.DataFrame(
        {
            "game_id": np.arange(row_count) // 50,
            "season": 20232024,
            "shot_distance": distance,
            "shot_angle": angle.astype("float32"),
            "shot_type": pd.Categorical(shot_types),
            "is_empty_net": is_empty_net.astype("float32"),
            "situation": pd.Categorical(np.where(is_empty_net, "empty-net", "ev")),
            "shooter_id": random.integers(20, size=row_count),
            "goalie_id": random.integers(4, size=row_count),
            "is_goal": is_goal,
            "is_on_goal": is_on_target,
            "is_on_target": is_on_target,
            "is_blocked": False,
            "is_penalty_shot": np.arange(row_count) == 0,
            "is_located": np.arange(row_count) != 1,
        }
    )
