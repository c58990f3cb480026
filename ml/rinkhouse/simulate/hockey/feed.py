"""Games, rosters and schedules as the documents that the NHL's endpoints return."""

from itertools import groupby
from typing import Any

from rinkhouse.simulate.hockey.event_log import CLOCK_TEXT, PERIOD_SECONDS, EventLog
from rinkhouse.simulate.hockey.league import Player, Team
from rinkhouse.simulate.hockey.schedule import Fixture

Document = dict[str, Any]


def _serialize_team(team: Team) -> Document:
    return {
        "id": team.id,
        "commonName": {"default": team.nickname},
        "placeName": {"default": team.city},
        "abbrev": team.abbrev,
    }


def _serialize_player(player: Player) -> Document:
    return {
        "firstName": {"default": player.first_name},
        "lastName": {"default": player.last_name},
        "sweaterNumber": player.sweater,
        "positionCode": player.position,
    }


def build_game_header(fixture: Fixture, event_log: EventLog | None = None) -> Document:
    """Return the fields that a schedule and a play-by-play share. An unplayed game has no log."""
    game: Document = {
        "id": fixture.id,
        "season": fixture.season,
        "gameType": fixture.game_type,
        "gameDate": fixture.day.isoformat(),
        "venue": {"default": f"{fixture.home.city} Arena"},
        "startTimeUTC": f"{fixture.day}T23:00:00Z",
        "gameState": "OFF" if event_log else "FUT",
        "gameScheduleState": "OK",
        "awayTeam": _serialize_team(fixture.away),
        "homeTeam": _serialize_team(fixture.home),
    }
    if event_log:
        for side, team_state in (("awayTeam", event_log.away), ("homeTeam", event_log.home)):
            game[side] |= {
                "score": event_log.get_final_score(team_state),
                "sog": team_state.shots_on_goal,
            }
        game["periodDescriptor"] = event_log.period
        game["gameOutcome"] = {"lastPeriodType": event_log.period["periodType"]}
    return game


def build_play_by_play(fixture: Fixture, event_log: EventLog) -> Document:
    roster_spots = [
        {"teamId": team_state.team.id, "playerId": player.id} | _serialize_player(player)
        for team_state in (event_log.away, event_log.home)
        # Sort by sweater number, because line-up order would leak the lines and starting goalie.
        for player in sorted(team_state.dressed, key=lambda player: player.sweater)
    ]
    return build_game_header(fixture, event_log) | {
        "plays": event_log.plays,
        "rosterSpots": roster_spots,
        "regPeriods": 3,
    }


def build_shift_chart(fixture: Fixture, event_log: EventLog) -> Document:
    rows: list[Document] = []
    for team_state in (event_log.away, event_log.home):
        for player, shifts in team_state.shifts.items():
            row_template = {
                "id": 0,
                "detailCode": 0,
                "duration": "",
                "endTime": "",
                "eventDescription": None,
                "firstName": player.first_name,
                "gameId": fixture.id,
                "lastName": player.last_name,
                "period": 0,
                "playerId": player.id,
                "shiftNumber": 0,
                "startTime": "",
                "teamAbbrev": team_state.team.abbrev,
                "teamId": team_state.team.id,
                "teamName": f"{team_state.team.city} {team_state.team.nickname}",
                "typeCode": 517,
            }
            for shift_number, (start, end) in enumerate(shifts, 1):
                periods_before, second = divmod(start, PERIOD_SECONDS)
                row = row_template.copy()
                row["id"], row["shiftNumber"] = len(rows) + 1, shift_number
                row["period"], row["duration"] = periods_before + 1, CLOCK_TEXT[end - start]
                row["startTime"], row["endTime"] = (
                    CLOCK_TEXT[second],
                    CLOCK_TEXT[second + end - start],
                )
                rows.append(row)
    return {"data": rows, "total": len(rows)}


def build_roster(team: Team) -> Document:
    depth_charts = {
        "forwards": team.forwards,
        "defensemen": team.defenders,
        "goalies": team.goalies,
    }
    return {
        name: [
            {"id": player.id}
            | _serialize_player(player)
            | {"shootsCatches": player.shoots, "birthDate": player.birth_date}
            for player in depth_chart
        ]
        for name, depth_chart in depth_charts.items()
    }


def build_schedule(game_headers: list[Document]) -> Document:
    """Return a season's `game_headers` in the format of the weekly schedule endpoint."""
    days = groupby(game_headers, key=lambda game: game["gameDate"])
    return {
        "gameWeek": [{"date": day, "games": list(games)} for day, games in days],
        "numberOfGames": len(game_headers),
    }
