"""Functions that corrupt a simulated game's play-by-play and shift chart in place."""


def get_shots(game, event_type="shot-on-goal"):
    """Return the plays of `game` that have type `event_type`, excluding the shootout."""
    return [
        play
        for play in game["plays"]
        if play["typeDescKey"] == event_type and play["periodDescriptor"]["periodType"] != "SO"
    ]


def _update_rows(rows, **changes):
    for row in rows:
        row.update(changes)


def _update_details(game, event_type="shot-on-goal", count=3, **changes):
    _update_rows((play["details"] for play in get_shots(game, event_type)[:count]), **changes)


def _copy_first_shift(chart, **changes):
    return chart["data"][0] | changes


def _filter_shifts(chart, predicate):
    chart["data"] = [row for row in chart["data"] if predicate(row)]


def _get_goalie_ids(game):
    return {
        roster_spot["playerId"]
        for roster_spot in game["rosterSpots"]
        if roster_spot["positionCode"] == "G"
    }


def _assign_goal_to_opponent(game, chart):
    goal = get_shots(game, "goal")[0]["details"]
    team_id_sum = game["homeTeam"]["id"] + game["awayTeam"]["id"]
    goal["eventOwnerTeamId"] = team_id_sum - goal["eventOwnerTeamId"]


def _swap_defending_side(game, chart):
    for play in game["plays"]:
        side = play["homeTeamDefendingSide"]
        play["homeTeamDefendingSide"] = "left" if side == "right" else "right"


def _set_extreme_integers(game, chart):
    _update_details(game, xCoord=-(2**31), yCoord=2**31 - 1)
    _update_details(game, "faceoff", xCoord=-(2**31), yCoord=-(2**31))
    _update_details(game, "penalty", duration=2**31 - 1)
    _update_rows(game["plays"][20:22], sortOrder=-(2**31))
    _update_rows(chart["data"][:3], period=2**31 - 1)
    game["homeTeam"]["score"] = 2**31 - 1


def _drop_game_header(game, chart):
    del game["gameOutcome"], game["venue"], game["startTimeUTC"]
    for side in ("homeTeam", "awayTeam"):
        del game[side]["score"], game[side]["sog"]


def _drop_first_period_goalie_shifts(game, chart):
    _filter_shifts(
        chart, lambda row: row["playerId"] not in _get_goalie_ids(game) or row["period"] > 1
    )


def _format_clock(seconds):
    return f"{seconds // 60:02d}:{seconds % 60:02d}"


def find_five_on_five_shot(game):
    return next(
        play
        for play in get_shots(game)
        if play["situationCode"] == "1551" and "05:00" < play["timeInPeriod"] < "19:00"
    )


def _add_spurious_shifts(game, chart):
    """Add a one-second shift, ending at a shot, for every skater of the shooting team."""
    shot = find_five_on_five_shot(game)
    minutes, seconds = map(int, shot["timeInPeriod"].split(":"))
    for roster_spot in game["rosterSpots"]:
        if (
            roster_spot["teamId"] == shot["details"]["eventOwnerTeamId"]
            and roster_spot["positionCode"] != "G"
        ):
            chart["data"].append(
                _copy_first_shift(
                    chart,
                    playerId=roster_spot["playerId"],
                    teamId=roster_spot["teamId"],
                    period=shot["periodDescriptor"]["number"],
                    startTime=_format_clock(60 * minutes + seconds - 1),
                    endTime=shot["timeInPeriod"],
                    duration="00:01",
                )
            )


def _remove_shooter_shifts(game, chart):
    shooter_id = get_shots(game)[0]["details"]["shootingPlayerId"]
    _filter_shifts(chart, lambda row: row["playerId"] != shooter_id)


def _set_period_ends_to_zero(game, chart):
    _update_rows(
        (play for play in game["plays"] if play["typeDescKey"].endswith("-end")),
        timeInPeriod="00:00",
    )


UNUSED_SKATER_ID = 77


def _add_unused_skater_and_clear_shift_start(game, chart):
    skater = next(
        roster_spot for roster_spot in game["rosterSpots"] if roster_spot["positionCode"] == "C"
    )
    game["rosterSpots"].append(skater | {"playerId": UNUSED_SKATER_ID, "sweaterNumber": 0})
    chart["data"][5]["startTime"] = ""


# Each entry is (expected `fault` in mart_data_quality, function that corrupts a game and chart).
FAULTS = [
    ("lineup_resolved", _add_spurious_shifts),
    ("skater_without_shifts", _remove_shooter_shifts),
    ("play_without_clock", _set_period_ends_to_zero),
    ("shift_without_start", _add_unused_skater_and_clear_shift_start),
    ("play_dropped", lambda game, chart: game["plays"].extend(get_shots(game, "goal"))),
    (
        "play_dropped",
        lambda game, chart: _update_rows(get_shots(game, "goal"), periodDescriptor=None),
    ),
    ("play_dropped", lambda game, chart: _update_rows(game["plays"], eventId=None)),
    (
        "play_of_unknown_type",
        lambda game, chart: _update_rows(get_shots(game)[:2], typeDescKey="zamboni"),
    ),
    ("play_out_of_order", lambda game, chart: get_shots(game)[0].update(sortOrder=9999)),
    (
        "play_without_clock",
        lambda game, chart: _update_rows(get_shots(game)[:3], timeInPeriod="soon"),
    ),
    ("play_without_clock", lambda game, chart: _update_rows(game["plays"], timeInPeriod=None)),
    ("player_not_dressed", lambda game, chart: game.update(rosterSpots=[])),
    ("player_not_dressed", lambda game, chart: _update_details(game, "goal", scoringPlayerId=7)),
    ("score_mismatch", lambda game, chart: game["plays"].remove(get_shots(game, "goal")[0])),
    ("score_mismatch", lambda game, chart: game.update(plays=game["plays"][:2])),
    ("score_mismatch", _drop_game_header),
    ("score_mismatch", _set_extreme_integers),
    ("shots_mismatch", lambda game, chart: game["plays"].remove(get_shots(game)[0])),
    ("shot_of_wrong_team", _assign_goal_to_opponent),
    (
        "shot_without_place",
        lambda game, chart: _update_details(game, "goal", xCoord=None, yCoord=None),
    ),
    (
        "shot_without_shooter",
        lambda game, chart: _update_details(game, "goal", scoringPlayerId=None),
    ),
    ("shot_without_team", lambda game, chart: _update_rows(game["plays"], details={})),
    (
        "goal_without_shot_type",
        lambda game, chart: _update_details(game, "goal", count=1, shotType=None),
    ),
    ("defending_side_wrong", _swap_defending_side),
    ("situation_code_wrong", lambda game, chart: _update_rows(game["plays"], situationCode="1560")),
    ("situation_code_wrong", lambda game, chart: _update_rows(game["plays"], situationCode=None)),
    ("no_shifts", lambda game, chart: chart.update(data=[])),
    (
        "shifts_incomplete",
        lambda game, chart: _filter_shifts(chart, lambda row: row["period"] == 1),
    ),
    ("shift_duplicated", lambda game, chart: chart["data"].extend(chart["data"][:50])),
    (
        "shift_of_another_game",
        lambda game, chart: chart["data"].append(_copy_first_shift(chart, gameId=2010020001)),
    ),
    (
        "shift_of_unknown_player",
        lambda game, chart: chart["data"].append(_copy_first_shift(chart, playerId=None)),
    ),
    (
        "shift_outside_play",
        lambda game, chart: chart["data"].append(_copy_first_shift(chart, period=9)),
    ),
    ("shift_without_end", lambda game, chart: _update_rows(chart["data"][:5], endTime="")),
    (
        "shift_without_time",
        lambda game, chart: _update_rows(chart["data"][5:6], startTime="", duration=""),
    ),
    ("goalie_shift_missing", _drop_first_period_goalie_shifts),
    ("lineup_impossible", lambda game, chart: _update_rows(chart["data"][:60], endTime="20:00")),
]
