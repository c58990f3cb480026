"""Simulating a league's seasons, and writing their feed files and true parameters."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from rinkhouse.core.console import show_progress
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.simulate.hockey import feed, shots
from rinkhouse.simulate.hockey.event_log import EventLog
from rinkhouse.simulate.hockey.game import ATTEMPTS_PER_60, Game
from rinkhouse.simulate.hockey.league import FIRST_YEAR, Team, create_league, simulate_trades
from rinkhouse.simulate.hockey.schedule import (
    PLAYOFF,
    Fixture,
    generate_playoffs,
    generate_regular_season,
)

SETTING_RANGES = {"seasons": (1, 50), "games": (1, 2000), "talent": (0, 5)}
GAMES_PER_SERIES, UNPLAYED_GAME_COUNT = 3, 4
SHOT_COLUMNS = ("game_id", "event_id", "probability", "blind_probability")


def write_league(directory: Path, seasons: int, games: int, seed: int, talent: float = 1.0) -> None:
    """Write a simulated league and its truth.json to `directory`.

    Each of the `seasons` seasons has `games` games, including playoffs. `talent` scales every
    player effect. Equal arguments, including `seed`, write equal bytes.
    """
    settings = {"seasons": seasons, "games": games, "seed": seed, "talent": float(talent)}
    _check_output_directory(directory, settings)
    rng = Random(str(seed))
    teams = create_league(rng, games, talent)
    shot_probabilities: list[tuple[int, int, float, float]] = []
    with show_progress("Simulating", seasons * games) as advance:
        for year in range(FIRST_YEAR, FIRST_YEAR + seasons):
            game_headers = []
            for fixture, event_log in _simulate_season(rng, year, teams, games):
                season_directory, name = directory / str(fixture.season), f"{fixture.id}.json"
                if event_log:
                    _write_document(
                        season_directory / "play-by-play" / name,
                        feed.build_play_by_play(fixture, event_log),
                    )
                    _write_document(
                        season_directory / "shiftcharts" / name,
                        feed.build_shift_chart(fixture, event_log),
                    )
                    shot_probabilities += [
                        (fixture.id, *shot) for shot in event_log.shot_probabilities
                    ]
                    advance(1)
                if event_log or year == FIRST_YEAR + seasons - 1:
                    game_headers.append(feed.build_game_header(fixture, event_log))
            _write_document(season_directory / "schedule.json", feed.build_schedule(game_headers))
            for team in teams:
                _write_document(
                    season_directory / "roster" / f"{team.abbrev}.json", feed.build_roster(team)
                )
            simulate_trades(rng, teams)
    players = sorted(
        (player for team in teams for player in team.players), key=lambda player: player.id
    )
    truth = {
        "settings": settings,
        "players": [player.serialize_truth() for player in players],
        "attempts_per_60": ATTEMPTS_PER_60,
        "shot_quality": shots.LOG_ODDS_TERMS | {"shot_type": shots.SHOT_TYPE_LOG_ODDS},
        "shots": {
            name: [shot[index] for shot in shot_probabilities]
            for index, name in enumerate(SHOT_COLUMNS)
        },
    }
    _write_document(directory / "truth.json", {"truth": truth})


def _simulate_season(
    rng: Random, year: int, teams: list[Team], games: int
) -> Iterator[tuple[Fixture, EventLog | None]]:
    """Yield `games` fixtures with their event logs, then up to four unplayed ones with None."""
    series_count = min((games + 20) // 50, len(teams) // 2, 8)
    wins: Counter[Team] = Counter()
    fixtures = generate_regular_season(rng, year, teams)
    for played_count in range(1, games + 1):
        fixture = next(fixtures)
        event_log = Game(
            rng, fixture.home, fixture.away, fixture.game_type == PLAYOFF
        ).simulate_periods()
        wins[max(event_log.home, event_log.away, key=event_log.get_final_score).team] += 1
        yield fixture, event_log
        if series_count and games - played_count == series_count * GAMES_PER_SERIES:
            fixtures = generate_playoffs(
                fixture, sorted(teams, key=lambda team: -wins[team])[: 2 * series_count]
            )
    for fixture in islice(fixtures, UNPLAYED_GAME_COUNT):
        yield fixture, None


def _check_output_directory(directory: Path, settings: dict[str, Any]) -> None:
    """Raise if `settings` are out of range, or `directory` has games from other settings."""
    for name, (minimum, maximum) in SETTING_RANGES.items():
        if not minimum <= settings[name] <= maximum:
            raise RinkhouseError(
                f"--{name} must be from {minimum} to {maximum}, not {settings[name]}."
            )
    truth_path, settings_document = directory / "truth.json", {"truth": {"settings": settings}}
    expected_prefix = _encode_document(settings_document).removesuffix(b"}}")
    has_same_settings = truth_path.exists() and truth_path.read_bytes().startswith(expected_prefix)
    if not has_same_settings and (truth_path.exists() or any(directory.glob("[0-9]" * 8))):
        raise RinkhouseError(
            f"{directory} already holds other games, so nothing was written. "
            "Choose another directory, or delete that one."
        )
    # Record the settings first, so that an interrupted run can be repeated.
    _write_document(truth_path, settings_document)


def _encode_document(document: feed.Document) -> bytes:
    return msgspec.json.encode({"simulated": True} | document)


def _write_document(path: Path, document: feed.Document) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_encode_document(document))
