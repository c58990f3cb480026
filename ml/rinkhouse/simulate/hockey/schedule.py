"""Generating the fixtures of a simulated season."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from rinkhouse.simulate.hockey.league import Team

REGULAR, PLAYOFF = 2, 3


@dataclass(frozen=True)
class Fixture:
    year: int
    game_type: int
    number: int
    day: date
    home: Team
    away: Team

    @property
    def id(self) -> int:
        return self.year * 1_000_000 + self.game_type * 10_000 + self.number

    @property
    def season(self) -> int:
        return self.year * 10_001 + 1


def generate_regular_season(rng: Random, year: int, teams: list[Team]) -> Iterator[Fixture]:
    """Yield fixtures indefinitely, in two-day rounds in which each of `teams` plays once."""
    day, number = date(year, 10, 7), 0
    while True:
        order = rng.sample(teams, len(teams))
        for index in range(0, len(order), 2):
            number += 1
            game_date = day + timedelta(days=2 * index // len(order))
            yield Fixture(year, REGULAR, number, game_date, order[index], order[index + 1])
        day += timedelta(days=rng.choice((2, 2, 3)))


def generate_playoffs(last_fixture: Fixture, seeds: list[Team]) -> Iterator[Fixture]:
    """Yield a first round after `last_fixture`, in date order. `seeds` is ordered best first."""
    for game_number in range(1, 8):
        day = last_fixture.day + timedelta(days=1 + 2 * game_number)
        for series in range(1, len(seeds) // 2 + 1):
            higher_seed, lower_seed = seeds[series - 1], seeds[-series]
            home, away = (
                (lower_seed, higher_seed) if game_number in (3, 4, 6) else (higher_seed, lower_seed)
            )
            yield Fixture(
                last_fixture.year, PLAYOFF, 100 + 10 * series + game_number, day, home, away
            )
