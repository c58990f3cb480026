"""Monte Carlo simulation of a tournament from its group fixtures."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rinkhouse.soccer.qualification import IntArray, draw_bracket, rank_teams
from rinkhouse.soccer.strength import TeamStrengthModel
from rinkhouse.stats.metrics import FloatArray

RUN_COUNT = 10_000
FORM_SD = 0.15
"""The standard deviation of a team's quality around its estimate in one run, in log goals."""
EXTRA_TIME_FRACTION = 1 / 3
KNOCKOUT_RATE_FACTOR = 0.9
"""Scales knockout goal rates, so that goals including extra time match a group match's."""


@dataclass(frozen=True)
class SimulationResult:
    teams: pd.DataFrame
    """By team: expected matches and goals, and the probabilities of qualifying and winning."""
    goal_distribution: FloatArray
    """Element [i, k] is the probability that team i scores k goals in the tournament."""


class _TournamentBatch:
    """RUN_COUNT tournaments simulated at once. Each state array has one row per run."""

    def __init__(self, rates: FloatArray) -> None:
        self.rng = np.random.default_rng(0)
        self.rates = KNOCKOUT_RATE_FACTOR * rates
        self.form = self.rng.normal(0, FORM_SD, (RUN_COUNT, len(rates)))
        self.goals = np.zeros((RUN_COUNT, len(rates)), dtype=int)
        self.matches = np.zeros_like(self.goals)
        self.run_index = np.arange(RUN_COUNT)[:, None]

    def draw_goals(self, team: IntArray, opponent: IntArray, rate: FloatArray) -> IntArray:
        form = self.form[self.run_index, team] - self.form[self.run_index, opponent]
        goals = self.rng.poisson(rate * np.exp(form - FORM_SD**2))
        np.add.at(self.goals, (self.run_index, team), goals)
        return goals

    def play_groups(self, team: IntArray, opponent: IntArray, rate: FloatArray) -> IntArray:
        """Return the goals of `team` against `other`, with a column for each side of each match."""
        self.matches += np.bincount(team)
        return self.draw_goals(team, opponent, rate)

    def play_round(self, entrants: IntArray) -> tuple[IntArray, IntArray]:
        """Play one knockout round between adjacent `entrants`. Return winners and losers."""
        first, second = entrants[:, ::2], entrants[:, 1::2]
        lead = self.draw_goals(first, second, self.rates[first, second]) - self.draw_goals(
            second, first, self.rates[second, first]
        )
        extra_time = EXTRA_TIME_FRACTION * (lead == 0)
        lead += self.draw_goals(first, second, extra_time * self.rates[first, second])
        lead -= self.draw_goals(second, first, extra_time * self.rates[second, first])
        is_first_winner = lead + self.rng.uniform(-0.5, 0.5, lead.shape) > 0
        self.matches[self.run_index, entrants] += 1
        return np.where(is_first_winner, first, second), np.where(is_first_winner, second, first)


def simulate_tournament(
    fixtures: pd.DataFrame,
    strength: TeamStrengthModel,
    knockout_team_count: int,
    has_bronze_match: bool,
    is_head_to_head_first: bool = False,
) -> SimulationResult:
    """Simulate the group stage and a bracket of `knockout_team_count` teams, with a fixed seed.

    `fixtures` has one row per team and group match, with `group_number` and `venue`. `strength`
    gives the goal rates. `is_head_to_head_first` is the tie-break rule of `rank_teams`.
    """
    fixtures = fixtures.sort_values(["team_key", "opponent_key"])
    teams = fixtures.groupby("team_key").agg(group=("group_number", "min"), host=("venue", "max"))
    pairs = pd.MultiIndex.from_product([teams.index] * 2, names=["team_key", "opponent_key"])
    hosts = (teams["host"] > 0).to_numpy(int)
    pairings = pairs.to_frame(index=False).assign(venue=np.subtract.outer(hosts, hosts).ravel())
    batch = _TournamentBatch(strength.predict_goals(pairings).reshape(len(teams), -1))

    team, opponent = (
        teams.index.get_indexer(fixtures[key]) for key in ("team_key", "opponent_key")
    )
    group_goals = batch.play_groups(team, opponent, strength.predict_goals(fixtures))
    group = teams["group"].to_numpy()
    standings = rank_teams(group_goals, team, opponent, group, is_head_to_head_first, batch.rng)
    qualified = remaining = draw_bracket(standings, group, knockout_team_count, batch.rng)
    while remaining.shape[1] > 1:
        remaining, losers = batch.play_round(remaining)
        if losers.shape[1] == 2 and has_bronze_match:
            batch.play_round(losers)

    summary = pd.DataFrame(
        {
            "expected_matches": batch.matches.mean(axis=0),
            "expected_goals": batch.goals.mean(axis=0),
            "p_knockouts": np.bincount(qualified.ravel(), minlength=len(teams)) / RUN_COUNT,
            "p_title": np.bincount(remaining.ravel(), minlength=len(teams)) / RUN_COUNT,
        },
        teams.index,
    )
    counts = [np.bincount(goals, minlength=batch.goals.max() + 1) for goals in batch.goals.T]
    return SimulationResult(summary, np.array(counts) / RUN_COUNT)
