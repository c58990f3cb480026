"""The learner protocol and the serialization of models, on data frames."""

import msgspec
import numpy as np
import pandas as pd
import pytest

from rinkhouse.xg.learners import trees
from rinkhouse.xg.learners.lookup import LEARNERS
from rinkhouse.xg.learners.protocol import Learner
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.recipe_schema import Recipe

# Model files in existing homes have these tags and field names.
STORED_LAYOUTS = {
    "booster": ("Trees", {"features", "levels", "raw"}),
    "staged": ("Staged", {"features", "levels", "raw", "on_net", "finish"}),
    "logistic": ("Linear", {"terms"}),
    "by-situation": ("Situations", {"unified", "parts"}),
    "joint": ("Structure", {"boosters", "intercept", "sweeps"}),
    "nested": ("Structure", {"boosters", "intercept", "sweeps"}),
}


def make_shots(row_count=3000):
    random = np.random.default_rng(0)
    distance = random.uniform(5, 60, row_count)
    is_goal = random.random(row_count) < 2 / distance
    return pd.DataFrame(
        {
            "game_id": np.arange(row_count) // 50,
            "shot_distance": distance,
            "situation": "ev",
            "shooter_id": random.integers(20, size=row_count),
            "goalie_id": random.integers(4, size=row_count),
            "is_goal": is_goal,
            "is_on_target": is_goal | (random.random(row_count) < 0.7),
        }
    )


@pytest.mark.parametrize("name", LEARNERS)
def test_a_learner_fits_on_its_declared_columns_and_round_trips(name):
    learner_class = LEARNERS[name]
    recipe = Recipe("trial", ["shot_distance"], learner=name, sweeps=1, params={"rounds": 10})
    shots = make_shots()
    inputs = shots[["game_id", *recipe.inputs, *learner_class.inputs]]
    labelled = inputs.join(shots[list(learner_class.labels)])
    learner = learner_class.fit(recipe, labelled[:2500], labelled[2500:])
    assert isinstance(learner, Learner)
    margins = learner.predict_margin(inputs)
    assert np.corrcoef(margins, shots["shot_distance"])[0, 1] < -0.5
    assert list(learner.predict_contributions(inputs)) == [
        *recipe.inputs,
        *(["situation"] if name == "by-situation" else []),
    ]

    content = XgModel(learner, goal_rate=0.07, penalty_shot_rate=0.3).serialize_to_bytes()
    stored = msgspec.msgpack.decode(content)["learner"]
    assert (stored.pop("type"), set(stored)) == STORED_LAYOUTS[name]
    restored = XgModel.from_bytes(content).learner
    np.testing.assert_array_equal(restored.predict_margin(inputs), margins)


def test_an_unknown_learner_tag_is_a_decode_error():
    fields = {"learner": {"type": "Forest"}, "goal_rate": 0.07, "penalty_shot_rate": 0.3}
    with pytest.raises(msgspec.DecodeError, match="Forest"):
        XgModel.from_bytes(msgspec.msgpack.encode(fields))


def test_settings_ignore_key_order_and_labels_but_not_values():
    recipe = Recipe("trial", ["x"], params={"eta": 0.1, "max_depth": 3})
    reordered = Recipe("trial", ["x"], "A description", params={"max_depth": 3, "eta": 0.1})
    assert recipe.serialize_settings() == reordered.serialize_settings()
    assert not recipe.has_same_settings(msgspec.structs.replace(recipe, params={"eta": 0.2}))


def test_an_unseen_goalie_is_encoded_as_the_most_frequent_and_not_as_null():
    random = np.random.default_rng(0)
    goalie = random.choice([30, 31, np.nan], 4000, p=[0.3, 0.6, 0.1])
    shots = pd.DataFrame({"x": 1.0, "goalie_id": goalie})
    shots["is_goal"] = random.random(4000) < np.where(np.isnan(goalie), 0.9, 0.07)
    recipe = Recipe("trial", ["x"], identity=["goalie_id"], params={"rounds": 20})
    fitted = trees.fit_booster(recipe, shots, None)
    unseen, most_frequent, empty_net = fitted.predict_margin(
        pd.DataFrame({"x": 1.0, "goalie_id": [99, 31, np.nan]})
    )
    assert unseen == most_frequent == pytest.approx(-2.6, abs=0.3)
    assert empty_net > 1
