"""The event log of one game: its clock, and its plays in the feed's format."""

from typing import Any

from rinkhouse.simulate.hockey.team_state import TeamState

PERIOD_SECONDS = 1200
BLUE_LINE = 25
CLOCK_TEXT = [f"{second // 60:02}:{second % 60:02}" for second in range(PERIOD_SECONDS + 1)]
TYPE_CODES = {
    "faceoff": 502,
    "hit": 503,
    "giveaway": 504,
    "goal": 505,
    "shot-on-goal": 506,
    "missed-shot": 507,
    "blocked-shot": 508,
    "penalty": 509,
    "stoppage": 516,
    "period-start": 520,
    "period-end": 521,
    "shootout-complete": 523,
    "game-end": 524,
    "takeaway": 525,
}


class EventLog:
    def __init__(self, home: TeamState, away: TeamState) -> None:
        self.home, self.away = home, away
        self.plays: list[dict[str, Any]] = []
        # Per shot: event id, and goal probability with and without shooter and goalie talent.
        self.shot_probabilities: list[tuple[int, float, float]] = []
        self.situation = "1551"
        self.shootout_winner: TeamState | None = None
        self.start_period(1, "REG", PERIOD_SECONDS)

    def start_period(self, period: int, period_type: str, length_seconds: int) -> None:
        self.period = {"number": period, "periodType": period_type, "maxRegulationPeriods": 3}
        self.now = self.period_start = (period - 1) * PERIOD_SECONDS
        self.period_end = self.now + length_seconds
        self._home_defends_left = period % 2 == 1
        # The time, type, owner and x of the latest event with coordinates.
        self._last_event: tuple[int, str, TeamState | None, int] = (self.now, "", None, 0)

    def get_final_score(self, team_state: TeamState) -> int:
        """Return the goals of `team_state`, plus one for winning a shootout."""
        return team_state.goals + (team_state is self.shootout_winner)

    def update_situation_code(self) -> None:
        home, away = self.home, self.away
        self.situation = (
            f"{'1' if away.goalie_on_ice else '0'}{len(away.skaters)}"
            f"{len(home.skaters)}{'1' if home.goalie_on_ice else '0'}"
        )

    def add_event(self, event_type: str, details: dict[str, Any] | None = None) -> None:
        """Append a play of `event_type` at the current time."""
        event_id = len(self.plays) + 1
        play = {
            "eventId": event_id,
            "periodDescriptor": self.period,
            "timeInPeriod": CLOCK_TEXT[self.now - self.period_start],
            "timeRemaining": CLOCK_TEXT[self.period_end - self.now],
            "situationCode": self.situation,
            "homeTeamDefendingSide": "left" if self._home_defends_left else "right",
            "typeCode": TYPE_CODES[event_type],
            "typeDescKey": event_type,
            "sortOrder": event_id,
        }
        if details:
            play["details"] = details
        self.plays.append(play)

    def add_located_event(
        self, event_type: str, owner: TeamState, x: int, y: int, details: dict[str, Any]
    ) -> None:
        """Append a play at (`x`, `y`), given as if `owner` attacked towards positive x."""
        direction = 1 if owner.is_home == self._home_defends_left else -1
        # The feed gives a block's zone from the blocker's side, though the shooting team owns it.
        zone_x = -x if event_type == "blocked-shot" else x
        details["xCoord"], details["yCoord"] = direction * x, direction * y
        details["zoneCode"] = "O" if zone_x > BLUE_LINE else "D" if zone_x < -BLUE_LINE else "N"
        details["eventOwnerTeamId"] = owner.team.id
        self.add_event(event_type, details)
        self._last_event = (self.now, event_type, owner, x)

    def is_rebound(self, team_state: TeamState, max_seconds: int) -> bool:
        """Return whether the last event was this team's saved shot, within `max_seconds`."""
        event_time, event_type, owner, _ = self._last_event
        return (
            self.now - event_time <= max_seconds
            and event_type == "shot-on-goal"
            and owner is team_state
        )

    def is_rush(self, team_state: TeamState, max_seconds: int) -> bool:
        """Return whether the last event was outside the offensive zone, within
        `max_seconds`.
        """
        event_time, _, owner, x = self._last_event
        return (
            self.now - event_time <= max_seconds and (x if owner is team_state else -x) <= BLUE_LINE
        )
