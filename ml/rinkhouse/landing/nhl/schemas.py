"""The columns of the raw NHL tables, each with its JSON path and type."""

from rinkhouse.landing.json_schema import (
    BIGINT,
    DATE,
    FOUR_DIGITS,
    INTEGER,
    TEXT,
    TIMESTAMP,
    JsonTableSchema,
)

_GAME_HEADER_COLUMNS = {
    "game_id": ("id", BIGINT),
    "season": ("season", INTEGER),
    "game_type": ("gameType", INTEGER),
    "game_date": ("gameDate", DATE),
    "start_time_utc": ("startTimeUTC", TIMESTAMP),
    "game_state": ("gameState", TEXT),
    "home_team": ("homeTeam.abbrev", TEXT),
    "away_team": ("awayTeam.abbrev", TEXT),
}
_PERSON_COLUMNS = {
    "first_name": ("firstName.default", TEXT),
    "last_name": ("lastName.default", TEXT),
    "position": ("positionCode", TEXT),
}

GAME = JsonTableSchema(
    **_GAME_HEADER_COLUMNS,
    venue=("venue.default", TEXT),
    home_team_id=("homeTeam.id", INTEGER),
    home_team_name=("homeTeam.commonName.default", TEXT),
    home_score=("homeTeam.score", INTEGER),
    home_shots_on_goal=("homeTeam.sog", INTEGER),
    away_team_id=("awayTeam.id", INTEGER),
    away_team_name=("awayTeam.commonName.default", TEXT),
    away_score=("awayTeam.score", INTEGER),
    away_shots_on_goal=("awayTeam.sog", INTEGER),
    last_period_type=("gameOutcome.lastPeriodType", TEXT),
)

EVENT_PLAYER_COLUMNS = {
    "shooting_player_id": ("details.shootingPlayerId", INTEGER),
    "scoring_player_id": ("details.scoringPlayerId", INTEGER),
    "assist1_player_id": ("details.assist1PlayerId", INTEGER),
    "assist2_player_id": ("details.assist2PlayerId", INTEGER),
    "goalie_in_net_id": ("details.goalieInNetId", INTEGER),
    "blocking_player_id": ("details.blockingPlayerId", INTEGER),
    "winning_player_id": ("details.winningPlayerId", INTEGER),
    "losing_player_id": ("details.losingPlayerId", INTEGER),
    "hitting_player_id": ("details.hittingPlayerId", INTEGER),
    "hittee_player_id": ("details.hitteePlayerId", INTEGER),
    "committed_by_player_id": ("details.committedByPlayerId", INTEGER),
    "drawn_by_player_id": ("details.drawnByPlayerId", INTEGER),
    "served_by_player_id": ("details.servedByPlayerId", INTEGER),
    "player_id": ("details.playerId", INTEGER),
}
"""The columns of `EVENT` that hold a player id."""

EVENT = JsonTableSchema(
    event_id=("eventId", INTEGER),
    sort_order=("sortOrder", INTEGER),
    period=("periodDescriptor.number", INTEGER),
    period_type=("periodDescriptor.periodType", TEXT),
    time_in_period=("timeInPeriod", TEXT),
    situation_code=("situationCode", FOUR_DIGITS),
    home_defending_side=("homeTeamDefendingSide", TEXT),
    event_type=("typeDescKey", TEXT),
    team_id=("details.eventOwnerTeamId", INTEGER),
    x=("details.xCoord", INTEGER),
    y=("details.yCoord", INTEGER),
    zone_code=("details.zoneCode", TEXT),
    shot_type=("details.shotType", TEXT),
    reason=("details.reason", TEXT),
    secondary_reason=("details.secondaryReason", TEXT),
    penalty_type=("details.typeCode", TEXT),
    penalty_name=("details.descKey", TEXT),
    penalty_minutes=("details.duration", INTEGER),
    **EVENT_PLAYER_COLUMNS,
)

ROSTER_SPOT = JsonTableSchema(
    team_id=("teamId", INTEGER),
    player_id=("playerId", INTEGER),
    sweater_number=("sweaterNumber", INTEGER),
    **_PERSON_COLUMNS,
)

SHIFT = JsonTableSchema(
    row_game_id=("gameId", BIGINT),
    type_code=("typeCode", INTEGER),
    team_id=("teamId", INTEGER),
    player_id=("playerId", INTEGER),
    period=("period", INTEGER),
    start_time=("startTime", TEXT),
    end_time=("endTime", TEXT),
    duration=("duration", TEXT),
)

_BIOGRAPHY_COLUMNS = {"shoots": ("shootsCatches", TEXT), "birth_date": ("birthDate", DATE)}

PLAYER = JsonTableSchema(player_id=("id", INTEGER), **_PERSON_COLUMNS, **_BIOGRAPHY_COLUMNS)

PLAYER_LANDING = JsonTableSchema(
    player_id=("playerId", INTEGER),
    **(_PERSON_COLUMNS | {"position": ("position", TEXT)}),
    **_BIOGRAPHY_COLUMNS,
)

SCHEDULE = JsonTableSchema(**_GAME_HEADER_COLUMNS, schedule_state=("gameScheduleState", TEXT))

SCHEDULE_SCOPE = JsonTableSchema(
    game_date=("date", DATE), season=("season", INTEGER), team=("team", TEXT)
)

RETIRED_GAME = JsonTableSchema(game_id=("gamePk", BIGINT))
