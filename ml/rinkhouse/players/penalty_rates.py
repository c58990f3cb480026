"""Each skater's rates of penalties drawn and taken, shrunk toward his position's mean."""

import pandas as pd

from rinkhouse.stats.random_effects import estimate_prior_sd

# The input count column, the output rating and SE columns, and the sign that makes positive good.
RATINGS = (
    ("penalties_drawn", "drawn", "drawn_se", 1),
    ("penalties_taken", "taken", "taken_se", -1),
)


def fit_penalty_rates(skaters: pd.DataFrame) -> pd.DataFrame:
    """Return each skater's penalties per 60 drawn above average and taken below it, with SEs.

    Args:
        skaters: One row per skater, with `player_id`, `is_defender`, `toi_seconds`,
            `penalties_drawn` and `penalties_taken`.
    """
    hours = skaters["toi_seconds"].astype(float) / 3600
    position = skaters["is_defender"]
    position_hours = hours.groupby(position).transform("sum")
    ratings = skaters[["player_id"]].copy()
    for count_column, rating_column, se_column, sign in RATINGS:
        observed = skaters[count_column].astype(float)
        mean_rate = observed.groupby(position).transform("sum") / position_hours
        expected = mean_rate * hours
        # The shape of a gamma prior, with mean 1, on the ratio of a skater's rate to `mean_rate`.
        shape = estimate_prior_sd((observed - expected).to_numpy(), expected.to_numpy()) ** -2
        ratings[rating_column] = sign * mean_rate * (observed - expected) / (expected + shape)
        ratings[se_column] = mean_rate * (observed + shape) ** 0.5 / (expected + shape)
    return ratings
