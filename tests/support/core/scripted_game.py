"""A builder of play-by-play documents in which the test specifies every play."""

HOME, AWAY = 1, 2
PERIOD_SECONDS = 1200
GOALIE_NUMBER = 30


def get_player_id(team, number):
    return 1000 * team + number


class ScriptedGame:
    """The home team attacks toward +x in odd periods, unless a play's `direction` overrides it."""

    def __init__(self, game_id, length_seconds=3600, has_defending_side=True):
        self.game_id, self.length_seconds, self.has_defending_side = (
            game_id,
            length_seconds,
            has_defending_side,
        )
        self.plays = []
        for start in range(0, length_seconds, PERIOD_SECONDS):
            period = start // PERIOD_SECONDS + 1
            self.add_play("faceoff", start, HOME, period=period, xCoord=0, yCoord=0, zoneCode="N")

    def add_play(
        self,
        event_type,
        seconds,
        team,
        *,
        period=None,
        stated_direction=None,
        code="1551",
        **details,
    ):
        """Append a play at game second `seconds`. `stated_direction` sets its defending side."""
        period = period or get_period(seconds)
        minutes, remainder = divmod(seconds - (period - 1) * PERIOD_SECONDS, 60)
        play = {
            "eventId": len(self.plays) + 1,
            "periodDescriptor": {"number": period, "periodType": "REG" if period < 4 else "OT"},
            "timeInPeriod": f"{minutes:02}:{remainder:02}",
            "typeDescKey": event_type,
            "situationCode": code,
            "details": {"eventOwnerTeamId": team, **details},
        }
        if self.has_defending_side:
            is_left = (stated_direction or get_direction(period)) == 1
            play["homeTeamDefendingSide"] = "left" if is_left else "right"
        self.plays.append(play)
        return play

    def add_shot(
        self, seconds, team, event_type="shot-on-goal", *, x=70, direction=None, **overrides
    ):
        """Append an attempt from `x` feet beyond centre ice, toward the net that `team` attacks."""
        direction = direction or get_direction(get_period(seconds))
        shooter_field = "scoringPlayerId" if event_type == "goal" else "shootingPlayerId"
        fields = {
            shooter_field: get_player_id(team, 1),
            "xCoord": x * direction * (1 if team == HOME else -1),
            "yCoord": 5,
            "zoneCode": "O" if x > 0 else "D",
            "shotType": "wrist",
            "goalieInNetId": get_player_id(HOME + AWAY - team, GOALIE_NUMBER),
            "stated_direction": direction,
        }
        return self.add_play(event_type, seconds, team, **(fields | overrides))

    def add_penalty(self, seconds, team, penalty_type="MIN", minutes=2, number=2, name="tripping"):
        fields = {"typeCode": penalty_type, "duration": minutes, "descKey": name}
        player_id = get_player_id(team, number)
        return self.add_play("penalty", seconds, team, committedByPlayerId=player_id, **fields)

    def build_document(self):
        end = self.add_play("game-end", self.length_seconds, None)
        ordered = sorted(
            self.plays, key=lambda play: (play["periodDescriptor"]["number"], play["timeInPeriod"])
        )
        year = self.game_id // 1_000_000
        return {
            "id": self.game_id,
            "season": year * 10001 + 1,
            "gameType": self.game_id // 10_000 % 100,
            "gameDate": f"{year}-11-01",
            "gameState": "OFF",
            "homeTeam": self._build_team(HOME, "HOM"),
            "awayTeam": self._build_team(AWAY, "AWY"),
            "gameOutcome": {"lastPeriodType": end["periodDescriptor"]["periodType"]},
            "plays": [{"sortOrder": 10 + index} | play for index, play in enumerate(ordered)],
            "rosterSpots": [
                {
                    "teamId": team,
                    "playerId": get_player_id(team, number),
                    "sweaterNumber": number,
                    "positionCode": "G" if number == GOALIE_NUMBER else "C",
                    "firstName": {"default": "Player"},
                    "lastName": {"default": str(get_player_id(team, number))},
                }
                for team in (HOME, AWAY)
                for number in (1, 2, 3, 4, GOALIE_NUMBER)
            ],
        }

    def _build_team(self, team, abbreviation):
        score = sum(
            play["typeDescKey"] == "goal" and play["details"]["eventOwnerTeamId"] == team
            for play in self.plays
        )
        return {"id": team, "abbrev": abbreviation, "score": score}


def get_period(seconds):
    """Return the period of a game second. A period includes its last second."""
    return max(seconds - 1, 0) // PERIOD_SECONDS + 1


def get_direction(period):
    """Return the home team's default attack direction in `period`: 1 toward +x, else -1."""
    return 1 if period % 2 else -1
