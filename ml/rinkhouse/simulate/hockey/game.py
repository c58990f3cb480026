"""Simulating one game. Between line changes, the players on the ice determine the event rates."""

from math import log
from random import Random
from typing import Any

from rinkhouse.simulate.hockey.attempts import simulate_attempt, simulate_penalty_shot
from rinkhouse.simulate.hockey.event_log import PERIOD_SECONDS, EventLog
from rinkhouse.simulate.hockey.league import PENALTIES_PER_60, Team
from rinkhouse.simulate.hockey.team_state import Penalty, TeamState

# A team's attempts per 60 minutes, before its skaters' and their opponents' talent.
ATTEMPTS_PER_60: dict[str, Any] = {
    "by_advantage": {-2: 6.0, -1: 14.0, 0: 57.0, 1: 100.0, 2: 145.0},
    "extra_attacker": 60.0,
    "at_empty_net": 44.0,
    "home": 2.5,
    "per_goal_of_lead": -2.5,  # up to two goals, at even strength
}
REBOUND_PROBABILITY, RUSH_PROBABILITY = 0.09, 0.05
# Rebounds add to the drawn attempts, so scale the drawn rate down to keep the total.
FIRST_ATTEMPT_FRACTION = 1 - 0.48 * REBOUND_PROBABILITY

# Other events per 60 minutes, for both teams together. A foul becomes a penalty with a probability
# that depends on the two players' penalty rates.
FOULS_PER_CALL = 5
HIT_RATE, GIVEAWAY_RATE, TAKEAWAY_RATE, STOPPAGE_RATE = 44, 17, 12, 26
FOUL_RATE = 10 * PENALTIES_PER_60 * FOULS_PER_CALL
OTHER_EVENT_RATE = HIT_RATE + GIVEAWAY_RATE + TAKEAWAY_RATE + STOPPAGE_RATE + FOUL_RATE
MINOR_PENALTIES = ("tripping", "hooking", "slashing", "holding", "interference", "high-sticking")


class Game:
    def __init__(self, rng: Random, home: Team, away: Team, is_playoff: bool) -> None:
        self.rng, self.is_playoff = rng, is_playoff
        self.home, self.away = TeamState(rng, home, True), TeamState(rng, away, False)
        # (team, opponent) pairs, with the home team at index 0.
        self.sides = ((self.home, self.away), (self.away, self.home))
        self.event_log = EventLog(self.home, self.away)
        self._is_three_on_three = False
        self._no_pull_until = 0
        self._next_penalty_expiry = 0
        self._pending_attempt: tuple[int, TeamState, TeamState] | None = None
        self._faceoff_location: tuple[int, int] | None = None  # home attacks positive x

    def simulate_periods(self) -> EventLog:
        """Simulate regulation, then overtime and a shootout as needed, and return the log."""
        period = 1
        while period <= 3 or self.home.goals == self.away.goals:
            if period == 5 and not self.is_playoff:
                self._simulate_shootout()
                break
            self._is_three_on_three = period > 3 and not self.is_playoff
            length_seconds = 300 if self._is_three_on_three else PERIOD_SECONDS
            self.event_log.start_period(period, "REG" if period <= 3 else "OT", length_seconds)
            self._simulate_period(is_sudden_death=period > 3)
            period += 1
        self.event_log.add_event("game-end")
        return self.event_log

    def _simulate_period(self, is_sudden_death: bool) -> None:
        event_log, home, away, random = self.event_log, self.home, self.away, self.rng.random
        self._update_deployments()
        event_log.add_event("period-start")
        self._simulate_faceoff(0, 0)
        while True:
            home_rate, away_rate = (
                self._compute_attempt_rate(home, away),
                self._compute_attempt_rate(away, home),
            )
            total_rate = home_rate + away_rate + OTHER_EVENT_RATE
            change_time = min(
                home.next_change_time, away.next_change_time, self._next_penalty_expiry
            )
            if self._pending_attempt:
                event_time = self._pending_attempt[0]
            else:
                # Geometric waiting time: each second has an event with probability rate / 3600.
                event_time = event_log.now + 1 + int(log(1 - random()) / log(1 - total_rate / 3600))
            event_log.now = min(event_time, change_time)
            if event_log.now >= event_log.period_end:
                event_log.now = event_log.period_end
                break
            if event_time <= change_time:
                self._simulate_event(random() * total_rate, home_rate, away_rate)
                if is_sudden_death and home.goals != away.goals:
                    break
            if self._faceoff_location:
                self._update_deployments(lookahead_seconds=8)
                self._simulate_faceoff(*self._faceoff_location)
            elif event_log.now == change_time:
                self._update_deployments()
        event_log.add_event("period-end")
        home.end_shifts(event_log.now)
        away.end_shifts(event_log.now)

    def _compute_attempt_rate(self, attacking: TeamState, defending: TeamState) -> float:
        if defending.goalie_on_ice is None:
            return ATTEMPTS_PER_60["at_empty_net"]
        rate = (
            ATTEMPTS_PER_60["by_advantage"][attacking.advantage]
            + attacking.offence_talent
            - defending.defence_talent
        )
        if attacking.is_home:
            rate += ATTEMPTS_PER_60["home"]
        if attacking.goalie_on_ice is None:
            rate += ATTEMPTS_PER_60["extra_attacker"]
        if not attacking.advantage and (lead := attacking.goals - defending.goals):
            rate += ATTEMPTS_PER_60["per_goal_of_lead"] * max(-2, min(2, lead))
        return rate * FIRST_ATTEMPT_FRACTION if rate > 3 else 3

    def _update_deployments(self, lookahead_seconds: int = 0) -> None:
        """Remove expired penalties, then deploy each team for the current strength and score."""
        now, home, away = self.event_log.now, self.home, self.away
        self._next_penalty_expiry, home_short, away_short = self.event_log.period_end, 0, 0
        if home.penalties or away.penalties:
            for team_state in (home, away):
                team_state.penalties = [
                    penalty for penalty in team_state.penalties if penalty.end_time > now
                ]
            self._next_penalty_expiry = min(
                [
                    self._next_penalty_expiry,
                    *(penalty.end_time for penalty in home.penalties + away.penalties),
                ]
            )
            home_short, away_short = home.skaters_short, away.skaters_short
        seconds_left = 3 * PERIOD_SECONDS - now
        for team_state, opponent, skaters_short, advantage in (
            (home, away, home_short, away_short - home_short),
            (away, home, away_short, home_short - away_short),
        ):
            deficit = opponent.goals - team_state.goals
            is_goalie_pulled = (
                0 < deficit <= 2
                and seconds_left <= team_state.pull_seconds_left + 50 * (deficit - 1)
                and now >= self._no_pull_until
            )
            skater_count = 3 + max(advantage, 0) if self._is_three_on_three else 5 - skaters_short
            team_state.update_deployment(
                now, (skater_count, advantage, is_goalie_pulled), lookahead_seconds
            )
        self.event_log.update_situation_code()

    def _simulate_faceoff(self, x: int, y: int) -> None:
        self._faceoff_location = self._pending_attempt = None
        winner, loser = self.sides[self.rng.random() < 0.5]
        participants = {
            "winningPlayerId": winner.skaters[0].id,
            "losingPlayerId": loser.skaters[0].id,
        }
        side = 1 if winner.is_home else -1
        self.event_log.add_located_event("faceoff", winner, side * x, side * y, participants)

    def _simulate_event(self, draw: float, home_rate: float, away_rate: float) -> None:
        """Simulate the pending attempt, or the event that `draw` selects from the summed rates."""
        if self._pending_attempt:
            (_, attacking, defending), self._pending_attempt = self._pending_attempt, None
            self._simulate_attempt(attacking, defending)
        elif draw >= home_rate + away_rate:
            self._simulate_other_event(draw - home_rate - away_rate)
        else:
            attacking, defending = self.sides[draw >= home_rate]
            if self.rng.random() < RUSH_PROBABILITY:
                participants = {"playerId": self.rng.choice(attacking.skaters).id}
                self.event_log.add_located_event(
                    "takeaway", attacking, *self._draw_location(24), participants
                )
                self._pending_attempt = (
                    self.event_log.now + self.rng.randint(3, 4),
                    attacking,
                    defending,
                )
            else:
                self._simulate_attempt(attacking, defending)

    def _simulate_attempt(self, attacking: TeamState, defending: TeamState) -> None:
        result = simulate_attempt(self.rng, self.event_log, attacking, defending)
        if result == "goal":
            minors = [
                penalty
                for penalty in defending.penalties
                if penalty.is_minor and penalty.reduces_strength
            ]
            if attacking.advantage > 0 and minors:
                defending.penalties.remove(minors[0])
            self._handle_goal(attacking, defending)
        elif result == "shot-on-goal":
            draw = self.rng.random()
            if draw < REBOUND_PROBABILITY:
                self._pending_attempt = (
                    self.event_log.now + self.rng.randint(1, 3),
                    attacking,
                    defending,
                )
            elif draw < REBOUND_PROBABILITY + 0.3:
                self.event_log.add_event("stoppage", {"reason": "goalie-stopped-after-sog"})
                self._schedule_zone_faceoff(defending)

    def _handle_goal(self, attacking: TeamState, defending: TeamState) -> None:
        self._faceoff_location, self._no_pull_until = (0, 0), self.event_log.now + 10
        is_early_blowout = (
            attacking.goals - defending.goals >= 3 and self.event_log.now < 2 * PERIOD_SECONDS
        )
        if (
            is_early_blowout
            and defending.goalie is not defending.backup
            and self.rng.random() < 0.17
        ):
            defending.goalie = defending.backup
        attacking.reset_deployment()
        defending.reset_deployment()

    def _schedule_zone_faceoff(self, defending: TeamState) -> None:
        self._faceoff_location = (-69 if defending.is_home else 69, self.rng.choice((-22, 22)))

    def _draw_location(self, max_x: int = 94) -> tuple[int, int]:
        return round(max_x * (2 * self.rng.random() - 1)), round(72 * self.rng.random() - 36)

    def _simulate_other_event(self, draw: float) -> None:
        rng, event_log = self.rng, self.event_log
        team_state, opponent = self.sides[rng.random() < 0.5]
        if draw < HIT_RATE:
            hitter, hittee = rng.choice(team_state.skaters), rng.choice(opponent.skaters)
            participants = {"hittingPlayerId": hitter.id, "hitteePlayerId": hittee.id}
            event_log.add_located_event("hit", team_state, *self._draw_location(), participants)
        elif draw < HIT_RATE + GIVEAWAY_RATE + TAKEAWAY_RATE:
            event_type = "giveaway" if draw < HIT_RATE + GIVEAWAY_RATE else "takeaway"
            event_log.add_located_event(
                event_type,
                team_state,
                *self._draw_location(),
                {"playerId": rng.choice(team_state.skaters).id},
            )
        elif draw >= OTHER_EVENT_RATE - FOUL_RATE:
            self._simulate_penalty(team_state, opponent)
        elif rng.random() < 0.6:
            event_log.add_event("stoppage", {"reason": rng.choice(("icing", "puck-in-netting"))})
            self._schedule_zone_faceoff(team_state)
        else:
            event_log.add_event("stoppage", {"reason": "offside"})
            self._faceoff_location = (rng.choice((-20, 20)), rng.choice((-22, 22)))

    def _simulate_penalty(self, team_state: TeamState, opponent: TeamState) -> None:
        rng, event_log = self.rng, self.event_log
        offender, fouled_player = rng.choice(team_state.skaters), rng.choice(opponent.skaters)
        call_multiplier = (
            offender.talent.penalties_taken
            * fouled_player.talent.penalties_drawn
            / PENALTIES_PER_60**2
        )
        # Limit a team to two concurrent penalties, so that none needs a delayed start.
        if rng.random() * FOULS_PER_CALL >= call_multiplier or len(team_state.penalties) >= 2:
            return
        self._schedule_zone_faceoff(team_state)
        is_five_on_five = not (
            team_state.penalties or opponent.penalties or self._is_three_on_three
        )
        draw = rng.random()
        calls = [(team_state, offender, fouled_player)]
        if draw < 0.008 and team_state.goalie_on_ice and opponent.goalie_on_ice:
            code, minutes, name = "PS", 0, "ps-hooking-on-breakaway"
        elif draw < 0.016:
            code, minutes, name = "MAJ", 5, "boarding"
        elif draw < 0.09 and is_five_on_five:
            code, minutes, name = ("MAJ", 5, "fighting") if draw < 0.05 else ("MIN", 2, "roughing")
            calls.append((opponent, fouled_player, offender))
        else:
            code, minutes, name = "MIN", 2, rng.choice(MINOR_PENALTIES)
        for team, committed_by, drawn_by in calls:
            call = {"typeCode": code, "descKey": name, "duration": minutes}
            participants = {"committedByPlayerId": committed_by.id, "drawnByPlayerId": drawn_by.id}
            event_log.add_located_event(
                "penalty", team, *self._draw_location(), call | participants
            )
            team.penalties.append(
                Penalty(
                    event_log.now + 60 * minutes, committed_by, code == "MIN", name != "fighting"
                )
            )
            team.reset_deployment()
        if (
            code == "PS"
            and simulate_penalty_shot(rng, event_log, opponent, team_state, fouled_player) == "goal"
        ):
            self._handle_goal(opponent, team_state)

    def _simulate_shootout(self) -> None:
        """Simulate up to three rounds, stopping once the result is decided, then sudden death."""
        event_log = self.event_log
        event_log.start_period(5, "SO", 0)
        event_log.situation = "1010"
        event_log.add_event("period-start")
        goal_counts, attempt_counts = [0, 0], [0, 0]
        while event_log.shootout_winner is None:
            side = sum(attempt_counts) % 2
            attacking, defending = self.sides[side]
            shooter = attacking.forwards[attempt_counts[side] % len(attacking.forwards)]
            goal_counts[side] += (
                simulate_penalty_shot(self.rng, event_log, attacking, defending, shooter) == "goal"
            )
            attempt_counts[side] += 1
            round_count = max(3, *attempt_counts)
            for ahead, behind in ((0, 1), (1, 0)):
                if goal_counts[ahead] > goal_counts[behind] + round_count - attempt_counts[behind]:
                    event_log.shootout_winner = self.sides[ahead][0]
        event_log.add_event("shootout-complete")
        event_log.add_event("period-end")
