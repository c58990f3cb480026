"""Simulating one shot attempt and adding it to the event log."""

from random import Random
from typing import Any

from rinkhouse.simulate.hockey import shots
from rinkhouse.simulate.hockey.event_log import EventLog
from rinkhouse.simulate.hockey.league import Player
from rinkhouse.simulate.hockey.team_state import TeamState

BLOCK_PROBABILITY, MISS_PROBABILITY = 0.26, 0.3


def simulate_attempt(
    rng: Random, event_log: EventLog, attacking: TeamState, defending: TeamState
) -> str:
    """Log an open-play attempt by `attacking` against `defending`, and return its event type."""
    shooter, goalie = rng.choice(attacking.skaters), defending.goalie_on_ice
    is_rebound = event_log.is_rebound(attacking, shots.REBOUND_SECONDS)
    if goalie is None:
        distance_range = (15, 175)
    elif is_rebound:
        distance_range = (5, 26)
    else:
        distance_range = (24, 64) if shooter.position == "D" else (6, 48)
    x, y = shots.draw_location(rng, *distance_range)
    if rng.random() < BLOCK_PROBABILITY:
        blocker = rng.choice(defending.skaters)
        participants = {
            "blockingPlayerId": blocker.id,
            "shootingPlayerId": shooter.id,
            "reason": "blocked",
        }
        event_log.add_located_event(
            "blocked-shot", attacking, (x + shots.GOAL_LINE) // 2, y // 2, participants
        )
        return "blocked-shot"
    shot_type = shots.draw_type(rng, x)
    if goalie is None:
        log_odds = shots.compute_empty_net_log_odds(x, y)
    else:
        context_terms = {
            "rebound": is_rebound,
            "rush": event_log.is_rush(attacking, shots.RUSH_SECONDS),
            "more_skaters": len(attacking.skaters) > len(defending.skaters),
            "three_on_three": len(attacking.skaters) == len(defending.skaters) == 3,
        }
        log_odds = shots.compute_log_odds(
            x, y, shot_type, [term for term in context_terms if context_terms[term]]
        )
    return _resolve_shot(
        rng, event_log, attacking, shooter, goalie, (x, y, shot_type), log_odds, is_open_play=True
    )


def simulate_penalty_shot(
    rng: Random, event_log: EventLog, attacking: TeamState, defending: TeamState, shooter: Player
) -> str:
    """Log a penalty shot or shootout attempt by `shooter`, and return its event type."""
    event_log.situation = "1010" if attacking.is_home else "0101"
    x, y = shots.draw_location(rng, 6, 18)
    shot, log_odds = (
        (x, y, rng.choice(("wrist", "snap", "backhand"))),
        shots.LOG_ODDS_TERMS["penalty_shot"],
    )
    return _resolve_shot(
        rng, event_log, attacking, shooter, defending.goalie, shot, log_odds, is_open_play=False
    )


def _resolve_shot(
    rng: Random,
    event_log: EventLog,
    attacking: TeamState,
    shooter: Player,
    goalie: Player | None,
    shot: tuple[int, int, str],
    log_odds: float,
    is_open_play: bool,
) -> str:
    """Draw and log the outcome of an unblocked `shot`, which is (x, y, shot type).

    `log_odds` is the log odds of a goal before the talent of `shooter` and `goalie`.
    """
    x, y, shot_type = shot
    details: dict[str, Any] = {"shotType": shot_type}
    talent_log_odds = 0.0
    if goalie:
        details["goalieInNetId"] = goalie.id
        talent_log_odds = shooter.talent.finishing - goalie.talent.saving
    probability = shots.compute_sigmoid(log_odds + talent_log_odds)
    # Shootout attempts do not count as shots or goals.
    is_counted = event_log.period["periodType"] != "SO"
    if is_counted:
        event_log.shot_probabilities.append(
            (
                len(event_log.plays) + 1,
                round(probability, 5),
                round(shots.compute_sigmoid(log_odds), 5),
            )
        )
    if rng.random() < probability:
        event_type = "goal"
        attacking.goals += is_counted
        attacking.shots_on_goal += is_counted
        details["scoringPlayerId"] = shooter.id
        if is_open_play:
            teammates = [player for player in attacking.skaters if player is not shooter]
            assisting_players = rng.sample(teammates, rng.choices((0, 1, 2), (6, 18, 76))[0])
            details |= {
                f"assist{number}PlayerId": player.id
                for number, player in enumerate(assisting_players, 1)
            }
        details |= {"awayScore": event_log.away.goals, "homeScore": event_log.home.goals}
    elif goalie is None or rng.random() < MISS_PROBABILITY:
        event_type = "missed-shot"
        details["shootingPlayerId"] = shooter.id
        details["reason"] = rng.choice(("wide-left", "wide-right", "above-crossbar"))
    else:
        event_type = "shot-on-goal"
        attacking.shots_on_goal += is_counted
        details["shootingPlayerId"] = shooter.id
        details["awaySOG"], details["homeSOG"] = (
            event_log.away.shots_on_goal,
            event_log.home.shots_on_goal,
        )
    event_log.add_located_event(event_type, attacking, x, y, details)
    return event_type
