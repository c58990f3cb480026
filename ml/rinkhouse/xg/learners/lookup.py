"""Finds a learner class by its name in a recipe, or by its tag in a stored model."""

from typing import Any

import msgspec

from rinkhouse.xg.learners.backfit import BackfitLearner
from rinkhouse.xg.learners.by_situation import BySituationLearner
from rinkhouse.xg.learners.logistic import LogisticLearner
from rinkhouse.xg.learners.plugin import PluginLearner
from rinkhouse.xg.learners.plugin_import import is_class_path
from rinkhouse.xg.learners.protocol import Learner
from rinkhouse.xg.learners.trees import BoosterLearner
from rinkhouse.xg.learners.two_stage import TwoStageLearner

LEARNERS: dict[str, type[Learner]] = {
    "booster": BoosterLearner,
    "staged": TwoStageLearner,
    "logistic": LogisticLearner,
    "by-situation": BySituationLearner,
    "joint": BackfitLearner,
    "nested": BackfitLearner,
}


def get_learner_class(name: str) -> type[Learner]:
    """Return the class that a recipe's `learner` field names, or raise ValueError."""
    if is_class_path(name):
        return PluginLearner
    if name not in LEARNERS:
        raise ValueError(
            f"learner is {name!r}, and must be one of {', '.join(LEARNERS)}, or a class such as "
            "sklearn.ensemble.HistGradientBoostingClassifier"
        )
    return LEARNERS[name]


def decode_learner(_: type, fields: dict[str, Any]) -> Learner:
    """A msgspec `dec_hook` that builds the learner whose tag is `fields["type"]`."""
    learner_classes: list[Any] = [*LEARNERS.values(), PluginLearner]
    for learner_class in learner_classes:
        if issubclass(learner_class, msgspec.Struct) and (
            learner_class.__struct_config__.tag == fields.get("type")
        ):
            return msgspec.convert(fields, learner_class)
    raise ValueError(f"unknown learner tag {fields.get('type')!r}")
