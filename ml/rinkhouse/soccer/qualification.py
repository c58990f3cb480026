"""Group standings and first-round pairings. Each array has a row for each simulated run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.stats import rankdata

from rinkhouse.stats.metrics import FloatArray

IntArray = NDArray[np.int64]

# Weights that pack a lexicographic sort key into one number.
RANK_WEIGHT, POINT_WEIGHT, GOAL_DIFFERENCE_WEIGHT = 1e8, 1e6, 1e3
MAX_DRAW_ATTEMPTS = 200

GROUP_LETTERS = "ABCDEFGHIJKL"
# The 2026 World Cup's round of 32 in bracket order. A slot is a group rank and the eligible groups.
ROUND_OF_32 = (
    *(("1E", "3ABCDF"), ("1I", "3CDFGH"), ("2A", "2B"), ("1F", "2C")),
    *(("2K", "2L"), ("1H", "2J"), ("1D", "3BEFIJ"), ("1G", "3AEHIJ")),
    *(("1C", "2F"), ("2E", "2I"), ("1A", "3CEFHI"), ("1L", "3EHIJK")),
    *(("1J", "2H"), ("2D", "2G"), ("1B", "3EFGIJ"), ("1K", "3DEIJL")),
)


@dataclass(frozen=True)
class Standings:
    """Both arrays have the shape (runs, teams)."""

    group_rank: IntArray
    """0 for a group's winner."""
    overall_score: FloatArray
    """Orders teams of different groups by points, goal difference, goals, then lots."""


def rank_teams(
    goals: IntArray,
    team: IntArray,
    opponent: IntArray,
    group: IntArray,
    is_head_to_head_first: bool,
    rng: np.random.Generator,
) -> Standings:
    """Rank the teams of each group in every simulated run.

    Column i of `goals` is what `team[i]` scored against `opponent[i]`. `group` has each team's
    group number. `is_head_to_head_first` breaks ties on points by head-to-head results before goal
    difference, and `rng` breaks the remaining ties.
    """
    column_by_pair = {pair: index for index, pair in enumerate(zip(team, opponent, strict=True))}
    conceded = goals[:, [column_by_pair[pair] for pair in zip(opponent, team, strict=True)]]
    points = 3 * (goals > conceded) + (goals == conceded)
    match_score = points * POINT_WEIGHT + (goals - conceded) * GOAL_DIFFERENCE_WEIGHT + goals
    team_indicator = np.eye(len(group))[team]
    overall_score = match_score @ team_indicator + rng.random((len(goals), len(group)))

    sort_key = overall_score
    if is_head_to_head_first:
        rank = points @ team_indicator
        # The second pass reapplies the criteria to the teams that the first pass left tied.
        for _ in range(2):
            is_tied = rank[:, team] == rank[:, opponent]
            head_to_head_score = (match_score * is_tied) @ team_indicator
            rank = rankdata(rank * RANK_WEIGHT + head_to_head_score, method="dense", axis=1)
        sort_key = rank * RANK_WEIGHT + overall_score

    group_rank = np.empty(sort_key.shape, dtype=int)
    for group_number in np.unique(group):
        is_member = group == group_number
        group_rank[:, is_member] = (-sort_key[:, is_member]).argsort(axis=1).argsort(axis=1)
    return Standings(group_rank, overall_score)


def draw_bracket(
    standings: Standings, group: IntArray, slot_count: int, rng: np.random.Generator
) -> IntArray:
    """Return the `slot_count` qualified teams in bracket order, in which adjacent teams meet.

    `group` has each team's group number, from 1.
    """
    rank, group_count = standings.group_rank, group.max()
    if slot_count == 2 * group_count and group_count % 2 == 0:
        # The winner of A meets the runner-up of B, and the other two are in the other half.
        pair, is_second_group = np.divmod(group - 1, 2)
        slot = (is_second_group != rank) * group_count + 2 * pair + rank
        return np.where(rank < 2, slot, np.inf).argsort(axis=1)[:, :slot_count]
    qualified = np.lexsort((-standings.overall_score, rank))[:, :slot_count]
    qualified_rank = np.take_along_axis(rank, qualified, axis=1)
    if (group_count, slot_count) == (len(GROUP_LETTERS), 2 * len(ROUND_OF_32)):
        order = _assign_round_of_32(qualified_rank, group[qualified])
    else:
        order = _draw_seeded_order(qualified_rank, group[qualified], rng)
    return np.take_along_axis(qualified, order, axis=1)


def _assign_round_of_32(rank: IntArray, group: IntArray) -> IntArray:
    """Return the qualifier's index for each slot, matching third-placed teams to eligible slots."""
    slots = [slot for match in ROUND_OF_32 for slot in match]
    is_eligible = np.zeros((len(slots), 3, len(GROUP_LETTERS)), dtype=bool)
    for index, slot in enumerate(slots):
        is_eligible[index, int(slot[0]) - 1, [GROUP_LETTERS.index(name) for name in slot[1:]]] = (
            True
        )
    return np.array(
        [
            linear_sum_assignment(is_eligible[:, run_rank, run_group - 1], maximize=True)[1]
            for run_rank, run_group in zip(rank, group, strict=True)
        ]
    )


def _draw_seeded_order(rank: IntArray, group: IntArray, rng: np.random.Generator) -> IntArray:
    """Return the qualifier's index for each slot, seeded by `rank` with ties drawn at random.

    A run that pairs two teams of one group is redrawn. The attempts are bounded because a format
    with a single group has no other pairing.
    """
    seed_by_slot = np.array([0])
    while len(seed_by_slot) < rank.shape[1]:
        seed_by_slot = np.c_[seed_by_slot, 2 * len(seed_by_slot) - 1 - seed_by_slot].ravel()
    order = np.empty_like(rank)
    pending_runs = np.arange(len(rank))
    for _ in range(MAX_DRAW_ATTEMPTS):
        draw_keys = rank[pending_runs] + rng.random((len(pending_runs), rank.shape[1]))
        order[pending_runs] = draw_keys.argsort(axis=1)[:, seed_by_slot]
        slot_group = np.take_along_axis(group[pending_runs], order[pending_runs], axis=1)
        pending_runs = pending_runs[(slot_group[:, ::2] == slot_group[:, 1::2]).any(axis=1)]
    return order
