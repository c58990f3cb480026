from itertools import permutations

import numpy as np
import pytest

from rinkhouse.soccer.qualification import GROUP_LETTERS, ROUND_OF_32, draw_bracket, rank_teams


def simulate_draws(group_count, group_size, slot_count, run_count=4000):
    rng = np.random.default_rng(0)
    group = np.repeat(np.arange(1, group_count + 1), group_size)
    pairs = [(a, b) for a, b in permutations(range(len(group)), 2) if group[a] == group[b]]
    goals = rng.poisson(1.3, (run_count, len(pairs)))
    standings = rank_teams(goals, *np.transpose(pairs), group, True, rng)
    bracket = draw_bracket(standings, group, slot_count, rng)
    return bracket, group[bracket], np.take_along_axis(standings.group_rank, bracket, axis=1)


def get_group_order(results, is_head_to_head_first):
    """`results` is like "AB 1-0, AC 2-2". Returns the teams' letters from first to last."""
    sides = []
    for result in results.split(", "):
        home, away = ("ABCD".index(letter) for letter in result[:2])
        sides += [(home, away, int(result[3])), (away, home, int(result[5]))]
    team, opponent, goals = np.transpose(sides)
    rng = np.random.default_rng(0)
    group = np.ones(4, dtype=int)
    standings = rank_teams(goals[None], team, opponent, group, is_head_to_head_first, rng)
    return "".join("ABCD"[index] for index in standings.group_rank[0].argsort())


@pytest.mark.parametrize(
    ("group_count", "group_size", "slot_count"),
    [(12, 4, 32), (8, 4, 16), (6, 4, 16), (3, 4, 8), (2, 5, 8)],
)
def test_first_round_never_pairs_teams_of_one_group(group_count, group_size, slot_count):
    bracket, group, _ = simulate_draws(group_count, group_size, slot_count)
    assert (group[:, ::2] != group[:, 1::2]).all()
    assert (np.diff(np.sort(bracket), axis=1) > 0).all()


def test_every_combination_of_third_placed_teams_fits_the_round_of_32():
    _, group, rank = simulate_draws(12, 4, 32, run_count=10_000)
    assert len({tuple(row) for row in np.sort(group[rank == 2].reshape(-1, 8))}) == 495
    for index, slot in enumerate(slot for match in ROUND_OF_32 for slot in match):
        assert set(rank[:, index] + 1) == {int(slot[0])}
        assert {GROUP_LETTERS[number - 1] for number in group[:, index]} <= set(slot[1:])


@pytest.mark.parametrize(
    ("results", "head_to_head_order", "goal_difference_order"),
    [
        ("AB 1-0, AC 0-1, AD 1-0, BC 5-0, BD 5-0, CD 0-0", "ABCD", "BACD"),
        # A, B and C tie on points. A and B also tie among the three, so their own match decides.
        ("AB 1-0, BC 2-1, CA 2-1, AD 1-0, BD 9-0, CD 1-0", "CABD", "BCAD"),
        ("AB 1-1, AC 1-0, AD 1-0, BC 2-0, BD 2-0, CD 1-0", "BACD", "BACD"),
    ],
    ids=["two teams", "criteria reapplied", "drawn match"],
)
def test_group_ties_follow_the_tournament_rule(results, head_to_head_order, goal_difference_order):
    assert get_group_order(results, is_head_to_head_first=True) == head_to_head_order
    assert get_group_order(results, is_head_to_head_first=False) == goal_difference_order
