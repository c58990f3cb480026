"""One booster per strength, a logistic model for an empty net, and a pooled fallback booster."""

from typing import ClassVar, Self

import msgspec
import pandas as pd

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.xg.learners.attribution import Explanation
from rinkhouse.xg.learners.logistic import LogisticLearner, fit_logistic
from rinkhouse.xg.learners.trees import BoosterLearner, fit_booster
from rinkhouse.xg.recipe_schema import Recipe

MIN_GOAL_COUNT = 100
EMPTY_NET_FEATURES = ("shot_distance", "shot_angle")
REQUIRED_FEATURES = ("is_empty_net", *EMPTY_NET_FEATURES)


class BySituationLearner(msgspec.Struct, tag="Situations"):
    """`fallback` scores the situation `en`, and any with under MIN_GOAL_COUNT training goals."""

    inputs: ClassVar[tuple[str, ...]] = ("situation",)
    labels: ClassVar[tuple[str, ...]] = ("is_goal",)

    fallback: BoosterLearner = msgspec.field(name="unified")
    by_situation: dict[str, BoosterLearner | LogisticLearner] = msgspec.field(name="parts")

    @classmethod
    def check_recipe(cls, recipe: Recipe) -> None:
        if missing := [name for name in REQUIRED_FEATURES if name not in recipe.features]:
            raise ValueError(f"the learner by-situation needs {', '.join(missing)} in features")

    @classmethod
    def fit(cls, recipe: Recipe, train: pd.DataFrame, holdout: pd.DataFrame) -> Self:
        by_situation: dict[str, BoosterLearner | LogisticLearner] = {}
        for situation in ("ev", "pp", "sh", "empty-net"):
            situation_train = train[train["situation"] == situation]
            situation_holdout = holdout[holdout["situation"] == situation]
            if situation_train["is_goal"].sum() < MIN_GOAL_COUNT or situation_holdout.empty:
                continue
            if situation == "empty-net":
                by_situation[situation] = fit_logistic(EMPTY_NET_FEATURES, situation_train)
            else:
                by_situation[situation] = fit_booster(recipe, situation_train, situation_holdout)
        return cls(fit_booster(recipe, train, holdout), by_situation)

    def predict_margin(self, shots: pd.DataFrame) -> FloatArray:
        margins = self.fallback.predict_margin(shots)
        for situation, learner in self.by_situation.items():
            mask = (shots["situation"] == situation).to_numpy()
            if mask.any():
                margins[mask] = learner.predict_margin(shots[mask])
        return margins

    def predict_contributions(self, shots: pd.DataFrame) -> pd.DataFrame:
        """Use each shot's own learner. `situation` gets its baseline minus the fallback's."""
        baseline, contributions = self.fallback.explain(shots)
        for situation, learner in self.by_situation.items():
            mask = (shots["situation"] == situation).to_numpy()
            if mask.any():
                values = learner.predict_contributions(shots[mask])
                values = values.reindex(columns=contributions.columns, fill_value=0.0)
                contributions.loc[mask] = values.to_numpy(float)
        offsets = self.predict_margin(shots) - Explanation(baseline, contributions).margins
        return contributions.assign(situation=contributions.get("situation", 0.0) + offsets)

    def get_feature_gains(self) -> pd.Series:
        return pd.Series(dtype=float)
