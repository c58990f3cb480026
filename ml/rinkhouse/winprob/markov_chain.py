"""A Markov chain over lead, clock and pulled goalie, solved backward from the end of the game.

It is solved once on a grid of home and away log strengths, and states are interpolated from it.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import map_coordinates

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.winprob.rates import Rates, get_lead_index

REGULATION_SECONDS, OVERTIME_END_SECONDS, STEP_SECONDS = 3600, 3900, 5
MAX_LEAD = 8
LOG_STRENGTH_GRID = np.linspace(-0.75, 0.75, 11)

# Numeric columns of int_winprob_fit_state, by name.
States = Mapping[str, FloatArray]


class MarkovChain:
    """Home win probability in any game state, given one season's `rates`."""

    def __init__(self, rates: Rates) -> None:
        self.rates = rates
        # Home win probability by [is_pulled, is_playoff, lead, step, home strength, away strength].
        self._table = _solve_backward(rates)

    def get_base_rate(self, seconds: ArrayLike, team_lead: ArrayLike) -> FloatArray:
        """Return an average team's goals per second at `team_lead`, with both goalies in net."""
        return self.rates.scoring[self.rates.get_stage_index(seconds), get_lead_index(team_lead)]

    def interpolate_probability(
        self, states: States, lead: ArrayLike, is_pulled: ArrayLike = False
    ) -> FloatArray:
        """Return the home win probability in `states`, ignoring penalties.

        Args:
            states: Supplies the clock, the overtime format and the teams' strengths.
            lead: The home team's lead, used instead of the lead in `states`.
            is_pulled: Whether the trailing team's goalie is pulled.
        """
        _, _, lead_count, step_count, *grid_shape = self._table.shape
        # The first four axes are flattened into one, on which only the clock is interpolated.
        layer = 2 * np.asarray(is_pulled) + states["is_playoff"]
        layer = layer * lead_count + np.clip(lead, -MAX_LEAD, MAX_LEAD) + MAX_LEAD
        step = (
            layer * step_count
            + np.minimum(states["game_seconds"], OVERTIME_END_SECONDS) / STEP_SECONDS
        )
        grid_positions = [
            np.interp(log_strength, LOG_STRENGTH_GRID, range(grid_shape[0]))
            for log_strength in self.rates.compute_log_strengths(states)
        ]
        coordinates = np.broadcast_arrays(step, *grid_positions)
        return map_coordinates(
            self._table.reshape(-1, *grid_shape), coordinates, order=1, mode="nearest"
        )

    def predict_with_next_goal(self, states: States) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Return the home win probability in `states`, after a home goal and after an away goal."""
        lead = states["lead"]
        after_home_goal, after_away_goal = (
            self.interpolate_probability(states, lead + 1),
            self.interpolate_probability(states, lead - 1),
        )
        probability = self.interpolate_probability(states, lead, states["is_pulled"])
        home_adjustment, away_adjustment = self._compute_special_teams_adjustment(states)
        adjusted = (
            probability
            + home_adjustment * (after_home_goal - probability)
            + away_adjustment * (after_away_goal - probability)
        )
        # A power play or penalty shot cannot be worth more than one goal.
        return np.clip(adjusted, after_away_goal, after_home_goal), after_home_goal, after_away_goal

    def _compute_special_teams_adjustment(self, states: States) -> tuple[FloatArray, FloatArray]:
        """Return the home and away goal probabilities added by a power play or penalty shot."""
        seconds, lead, advantage = states["game_seconds"], states["lead"], states["advantage"]
        is_playoff, situation_rates = states["is_playoff"] > 0, self.rates.situations
        side = np.sign(advantage)
        game_end_seconds = np.where(
            lead != 0, REGULATION_SECONDS, np.where(is_playoff, np.inf, OVERTIME_END_SECONDS)
        )
        duration = np.clip(game_end_seconds - seconds, 0, states["power_play_seconds"])
        clock = np.where(is_playoff, np.minimum(seconds, REGULATION_SECONDS - 1), seconds)
        base_rate, base_rate_against = (
            self.get_base_rate(clock, sign * lead) for sign in (side, -side)
        )
        # Each extra skater multiplies the average rate of the first three stages by one factor.
        average_rate = self.rates.scoring[:3].mean()
        rate_increase = average_rate * (
            (situation_rates["power_play"] / average_rate) ** np.minimum(np.abs(advantage), 2) - 1
        )
        expected_duration = -np.expm1(-(base_rate + rate_increase) * duration) / (
            base_rate + rate_increase
        )
        power_play_change, short_handed_change = (
            rate_increase * expected_duration,
            (situation_rates["short_handed"] - base_rate_against) * expected_duration,
        )
        home_adjustment, away_adjustment = (
            np.where(side == sign, power_play_change, short_handed_change)
            + np.maximum(sign * states["penalty_shot_xg"], 0)
            for sign in (1, -1)
        )
        return home_adjustment, away_adjustment


def _solve_backward(rates: Rates) -> FloatArray:
    """Return the table of home win probabilities, by backward induction from overtime."""
    lead = np.arange(-MAX_LEAD, MAX_LEAD + 1)[:, None, None]
    home, away = np.exp(LOG_STRENGTH_GRID)[:, None], np.exp(LOG_STRENGTH_GRID)[None, :]
    clock = np.arange(0, OVERTIME_END_SECONDS + 1, STEP_SECONDS)
    table = np.empty((2, 2, len(lead), len(clock), len(home), len(home)))

    # Overtime is sudden death. A shootout is won with probability 0.5; playoffs have no shootout.
    overtime_step = REGULATION_SECONDS // STEP_SECONDS
    home_scores_first = home / (home + away)
    seconds_left = (OVERTIME_END_SECONDS - clock[overtime_step:])[:, None, None]
    no_goal_probability = np.exp(
        -rates.scoring[-1, get_lead_index(0)] * (home + away) * seconds_left
    )
    table[:, :, :, overtime_step:] = (lead > 0)[:, None]
    table[:, 0, MAX_LEAD, overtime_step:] = (
        1 - no_goal_probability
    ) * home_scores_first + no_goal_probability / 2
    table[:, 1, MAX_LEAD, overtime_step:] = home_scores_first

    goalie_in, pulled = table[:, :, :, overtime_step]
    extra_attacker, empty_net = rates.situations["extra_attacker"], rates.situations["empty_net"]
    home_when_pulled = STEP_SECONDS * np.where(lead < 0, extra_attacker * home, empty_net)
    away_when_pulled = STEP_SECONDS * np.where(lead > 0, extra_attacker * away, empty_net)
    next_lead_index, previous_lead_index = (
        np.clip(np.arange(len(lead)) + shift, 0, len(lead) - 1) for shift in (1, -1)
    )
    home_lead_index, away_lead_index, trailing_index = (
        get_lead_index(lead),
        get_lead_index(-lead),
        get_lead_index(-abs(lead)),
    )
    for step in reversed(range(overtime_step)):
        stage = rates.get_stage_index(clock[step])
        # A goal returns a pulled goalie to the net.
        after_home_goal, after_away_goal = (
            goalie_in[:, next_lead_index],
            goalie_in[:, previous_lead_index],
        )
        without_goal = goalie_in - np.expm1(
            -STEP_SECONDS * rates.pulling[stage, trailing_index]
        ) * (pulled - goalie_in)
        home_goal, away_goal = (
            STEP_SECONDS * rates.scoring[stage, index]
            for index in (home_lead_index, away_lead_index)
        )
        goalie_in = (
            without_goal
            + home_goal * home * (after_home_goal - without_goal)
            + away_goal * away * (after_away_goal - without_goal)
        )
        pulled = (
            pulled
            + home_when_pulled * (after_home_goal - pulled)
            + away_when_pulled * (after_away_goal - pulled)
        )
        pulled[:, MAX_LEAD] = goalie_in[:, MAX_LEAD]
        table[0, :, :, step], table[1, :, :, step] = goalie_in, pulled
    return table
