"""Maximum-likelihood Beta priors on save rate, vectorized over groups of starts.

A prior is parameterized by its mean and `overdispersion` = 1 / (alpha + beta). Starts with no more
than binomial variance have their maximum at 0, which is finite here although alpha is not.
"""

import numpy as np

from rinkhouse.stats.metrics import FloatArray

MEAN_LIMITS, MAX_OVERDISPERSION = (0.5, 0.995), 0.2


def fit_save_priors(
    is_member: FloatArray, shots: FloatArray, goals: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Return the mean and overdispersion of a beta-binomial fit to each group of starts.

    Args:
        is_member: Whether each start is in each group, indexed by [group, start].
        shots: Shots on goal faced in each start.
        goals: Goals allowed in each start.
    """
    # The likelihood depends only on how many starts had more than k saves, goals and shots.
    k = np.arange(shots.max(initial=1))
    save_counts, goal_counts, shot_counts = (
        is_member @ (count[:, None] > k).astype(float) for count in (shots - goals, goals, shots)
    )
    mean = np.clip(save_counts.sum(axis=1) / np.maximum(shot_counts.sum(axis=1), 1), *MEAN_LIMITS)[
        :, None
    ]
    low, high = np.zeros_like(mean), np.full_like(mean, MAX_OVERDISPERSION)
    for _ in range(20):
        overdispersion = (low + high) / 2
        save_term, goal_term = 1 / (mean + k * overdispersion), 1 / (1 - mean + k * overdispersion)
        gradient = np.sum(save_counts * save_term - goal_counts * goal_term, axis=1, keepdims=True)
        negative_hessian = np.sum(
            save_counts * save_term**2 + goal_counts * goal_term**2, axis=1, keepdims=True
        )
        # Take one Newton step for the mean and one bisection step for the overdispersion.
        mean = np.clip(mean + gradient / np.maximum(negative_hessian, 1e-9), *MEAN_LIMITS)
        outcome_terms = save_counts / (mean + k * overdispersion) + goal_counts / (
            1 - mean + k * overdispersion
        )
        is_below_optimum = ((outcome_terms - shot_counts / (1 + k * overdispersion)) @ k > 0)[
            :, None
        ]
        low, high = (
            np.where(is_below_optimum, overdispersion, low),
            np.where(is_below_optimum, high, overdispersion),
        )
    # A group with no goals has no overdispersion; a nonzero estimate is an artifact of MEAN_LIMITS.
    return mean[:, 0], low[:, 0] * goal_counts.any(axis=1)
