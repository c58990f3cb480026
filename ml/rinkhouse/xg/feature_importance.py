"""Feature importances of a model: SHAP values and split gain."""

import pandas as pd

from rinkhouse.xg.model import XgModel, is_trainable
from rinkhouse.xg.trainer import Trainer

SHAP_SAMPLE_SIZE = 1000


def sample_shots(trainer: Trainer, model: XgModel) -> pd.DataFrame:
    """Sample `model`'s last 200 training games, or the latest games if those were withdrawn."""
    games = trainer.dataset.games
    training_games = games[games["game_id"].isin(model.games)]
    rows = trainer.dataset.load_games((training_games if len(training_games) else games).tail(200))
    rows = rows[is_trainable(rows)]
    return rows.sample(min(SHAP_SAMPLE_SIZE, len(rows)), random_state=0).reset_index(drop=True)


def compute_importances(model: XgModel, shap: pd.DataFrame) -> pd.DataFrame:
    """Return each feature's mean absolute value in `shap`, and its share of `model`'s gain."""
    gain = model.learner.get_feature_gains()
    table = pd.DataFrame({"mean_abs_shap": shap.abs().mean(), "gain_share": gain / gain.sum()})
    return table.rename_axis("feature").reset_index().sort_values("mean_abs_shap", ascending=False)
