"""A fitted xG model: a learner, its calibrator, and an optional in-season top-up."""

from typing import NamedTuple

import msgspec
import numpy as np
import pandas as pd
from scipy.special import expit, logit

from rinkhouse.stats.metrics import FloatArray, clip_probabilities
from rinkhouse.xg.calibration import Calibrator, PlattCalibrator, fit_calibrator
from rinkhouse.xg.learners.attribution import Explanation
from rinkhouse.xg.learners.lookup import decode_learner, get_learner_class
from rinkhouse.xg.learners.protocol import Learner
from rinkhouse.xg.learners.trees import BoosterLearner, fit_booster
from rinkhouse.xg.recipe_schema import Recipe

HOLDOUT_GAME_INTERVAL = 8
# Two scores that differ by at most this much count as equal.
XG_TOLERANCE = 1e-6


class PenaltyShotPrior(NamedTuple):
    """A beta prior on the penalty-shot goal rate: its mean, and its weight in shots."""

    probability: float
    shot_count: int


class TopUp(msgspec.Struct):
    """An in-season update: a recalibration, then an optional booster on the residuals."""

    calibrator: Calibrator
    residual: BoosterLearner | None


class XgModel(msgspec.Struct):
    learner: Learner
    goal_rate: float
    """The xG of a shot without coordinates."""
    penalty_shot_rate: float
    calibrator: Calibrator = msgspec.field(default_factory=PlattCalibrator)
    top_up: TopUp | None = None
    version: str = ""
    trained_from: str = ""
    trained_through: str = ""
    games: dict[int, tuple[int, int]] = {}
    """The revision and feature digest of each training game, by game_id."""
    fingerprint: str = ""
    """The hash of the data, code, settings and gate suites. Empty if the file has none."""
    package_version: str = ""
    includes_blocked: bool = False
    """Whether the model was fitted on blocked attempts too."""

    def predict_base_margin(self, shots: pd.DataFrame) -> FloatArray:
        """Return the calibrated log odds of `shots` without the top-up."""
        return self.calibrator.apply_to_margins(self.learner.predict_margin(shots))

    def predict(self, shots: pd.DataFrame) -> FloatArray:
        """Return the xG of each row of `shots`, a frame from `ShotDataset`."""
        margins = self.predict_base_margin(shots)
        if self.top_up:
            margins = self.top_up.calibrator.apply_to_margins(margins)
            if self.top_up.residual:
                margins = self.top_up.residual.predict_margin(shots, margins)
        xg = np.where(shots["is_located"], clip_probabilities(expit(margins)), self.goal_rate)
        return np.where(shots["is_penalty_shot"], self.penalty_shot_rate, xg)

    def explain(self, shots: pd.DataFrame) -> Explanation:
        """Return the log odds of `predict(shots)` as a baseline and a contribution per feature."""
        explanation = Explanation.from_margins(
            self.learner.predict_margin(shots), self.learner.predict_contributions(shots)
        )
        features = explanation.contributions.columns
        explanation = self.calibrator.apply_to_explanation(explanation)
        if self.top_up:
            explanation = self.top_up.calibrator.apply_to_explanation(explanation)
            if residual := self.top_up.residual:
                explanation = explanation.add_stage(residual.explain(shots, np.zeros(len(shots))))
        contributions = explanation.contributions
        contributions = contributions[features.union(contributions.columns, sort=False)]
        # A shot with a fixed rate has no contributions, so its baseline becomes that rate.
        contributions = contributions.mul(is_trainable(shots).to_numpy(float), axis=0)
        return Explanation(explanation.baseline, contributions).distribute_remainder(
            logit(self.predict(shots))
        )

    def serialize_to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @classmethod
    def from_bytes(cls, content: bytes) -> "XgModel":
        """Decode the output of `serialize_to_bytes`, or raise msgspec.DecodeError."""
        return msgspec.msgpack.decode(content, type=cls, dec_hook=decode_learner)


def is_trainable(shots: pd.DataFrame) -> pd.Series:
    """Return a mask without penalty shots, or unlocated shots, which are nearly all goals."""
    return shots["is_located"] & ~shots["is_penalty_shot"]


def split_train_holdout(recipe: Recipe, shots: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split `shots` by game into training rows, and a holdout for early stopping and calibration.

    `holdout: last-season` falls back to a split by game unless that season is 10-90% of the rows.
    """
    rows = shots[is_trainable(shots)]
    season_age = rows["season"].rank(method="dense", ascending=False) - 1
    if recipe.season_decay < 1:
        weight = recipe.season_decay**season_age
        rows = rows.assign(weight=weight / weight.mean())
    is_holdout = season_age == 0
    if recipe.holdout == "games" or not 0.1 < is_holdout.mean() < 0.9:
        is_holdout = pd.factorize(rows["game_id"])[0] % HOLDOUT_GAME_INTERVAL == 0
    return rows[~is_holdout], rows[is_holdout]


def fit_model(
    recipe: Recipe, shots: pd.DataFrame, prior: PenaltyShotPrior
) -> tuple[XgModel, pd.DataFrame]:
    """Fit `recipe` on `shots`. Return the model, and the holdout rows with their `xg`.

    The penalty-shot rate is the posterior mean under `prior`, since a season has only about 40.
    """
    train, holdout = split_train_holdout(recipe, shots)
    learner = get_learner_class(recipe.learner).fit(recipe, train, holdout)
    margins = learner.predict_margin(holdout)
    calibrator = fit_calibrator(recipe.calibrator, margins, holdout["is_goal"].to_numpy(float))
    penalty_shot_outcomes = shots.loc[shots["is_penalty_shot"], "is_goal"]
    model = XgModel(
        learner,
        goal_rate=float(train["is_goal"].mean()),
        calibrator=calibrator,
        includes_blocked=recipe.attempts == "all",
        penalty_shot_rate=float(
            (penalty_shot_outcomes.sum() + prior.probability * prior.shot_count)
            / (len(penalty_shot_outcomes) + prior.shot_count)
        ),
    )
    return model, holdout.assign(xg=expit(calibrator.apply_to_margins(margins)))


def fit_top_up(recipe: Recipe, base: XgModel, shots: pd.DataFrame) -> XgModel:
    """Return `base` with a top-up fitted on `shots`, whose `base_margin` is `base`'s log odds."""
    rows = shots[is_trainable(shots)]
    margins = rows["base_margin"].to_numpy()
    calibrator = fit_calibrator("platt", margins, rows["is_goal"].to_numpy(float))
    residual = None
    if recipe.top_up and recipe.top_up.get("rounds"):
        recalibrated = rows.assign(base_margin=calibrator.apply_to_margins(margins))
        residual = fit_booster(recipe, recalibrated, None, recipe.top_up)
    return msgspec.structs.replace(base, top_up=TopUp(calibrator, residual))
