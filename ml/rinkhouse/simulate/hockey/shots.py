"""Shot locations and types, and the true probability of a goal."""

from math import atan2, cos, degrees, exp, hypot, radians, sin
from random import Random

GOAL_LINE = 89

# Log-odds of a goal. Distance is in feet and angle in degrees, from the recorded coordinates.
LOG_ODDS_TERMS = {
    "intercept": -0.76,
    "distance": -0.07,
    "angle": -0.014,
    "rebound": 0.45,
    "rush": 0.45,
    "more_skaters": 0.35,
    "three_on_three": 0.5,
    "empty_net_intercept": 2.0,
    "empty_net_distance": -0.018,
    "penalty_shot": -0.75,
}
SHOT_TYPE_LOG_ODDS = {"wrist": 0.0, "snap": 0.2, "slap": 0.25, "backhand": -0.2, "tip-in": -0.25}
REBOUND_SECONDS, RUSH_SECONDS = 3, 4

_CLOSE_RANGE_TYPES = ["wrist"] * 5 + ["snap", "backhand", "backhand", "tip-in", "tip-in"]
_LONG_RANGE_TYPES = ["wrist"] * 6 + ["snap", "snap", "slap", "slap"]


def draw_location(rng: Random, min_distance: float, max_distance: float) -> tuple[int, int]:
    """Return (x, y) within the distance range in feet, for an attack towards positive x."""
    distance = min_distance + (max_distance - min_distance) * rng.random()
    max_angle = 75 if distance < 38 else 2100 / distance
    angle = radians(max_angle * (rng.random() + rng.random() - 1))
    return round(GOAL_LINE - distance * cos(angle)), round(distance * sin(angle))


def draw_type(rng: Random, x: int) -> str:
    return (_CLOSE_RANGE_TYPES if x > 70 else _LONG_RANGE_TYPES)[int(10 * rng.random())]


def compute_log_odds(x: int, y: int, shot_type: str, context: list[str]) -> float:
    """Return the log odds of a goal at average talent. `context` has keys of LOG_ODDS_TERMS."""
    return (
        LOG_ODDS_TERMS["intercept"]
        + LOG_ODDS_TERMS["distance"] * hypot(GOAL_LINE - x, y)
        + LOG_ODDS_TERMS["angle"] * degrees(atan2(abs(y), GOAL_LINE - x))
        + SHOT_TYPE_LOG_ODDS[shot_type]
        + sum(LOG_ODDS_TERMS[term] for term in context)
    )


def compute_empty_net_log_odds(x: int, y: int) -> float:
    return LOG_ODDS_TERMS["empty_net_intercept"] + LOG_ODDS_TERMS["empty_net_distance"] * hypot(
        GOAL_LINE - x, y
    )


def compute_sigmoid(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
