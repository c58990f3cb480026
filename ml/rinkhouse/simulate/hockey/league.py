"""Simulated teams and players, their true talent, and trades between seasons."""

from dataclasses import asdict, dataclass
from datetime import date, timedelta
from math import exp
from random import Random

FIRST_YEAR = 2010
FORWARD_COUNT, DEFENDER_COUNT, GOALIE_COUNT = 16, 9, 3
PENALTIES_PER_60 = 0.68

CITIES = """Aldergate Brackwater Cinderby Dunmarrow Eastfell Frostholm Glimmerton Hollowmere
    Ironvale Juniperton Kettlewick Larchmoor Mistfall Northwold Oxenmere Pinehollow Quillport
    Ravensedge Saltmarrow Thornwick Umberlea Vesperton Wolfenden Yarrowby Zephyrton Ashenford
    Birchwick Coldharrow Driftmoor Emberlyn Fernhollow Greywater"""
NICKNAMES = """Anvils Badgers Comets Drifters Elks Foxes Glaciers Herons Ibexes Jackdaws Kestrels
    Lynxes Moose Narwhals Otters Pikes Quakes Rooks Sturgeons Tundra Urchins Voles Walruses Yaks
    Zanders Auks Bison Caribou Dippers Ermines Finches Grouse"""
FIRST_NAMES = """Anders Anton Beau Casper Dario Eero Émile Felix Gus Hugo Ilya Jasper Joren Kai Lev
    Luca Milo Nils Oskar Otto Pavel Quinn Remy Rune Silas Teo Ulric Viggo Wyatt Zane"""
SURNAME_PREFIXES = """Alder Bram Cinder Dov Elm Fenn Gal Hask Ivar Jarn Kel Lorn Mar Nor Orm Pell
    Quen Rask Sol Tarn Ull Vant Wick Yar Zel Ask Brev Corv Dral Esk"""
SURNAME_SUFFIXES = (
    "acre beck brook dahl enko fell gard holt ikov inen lund mere quist shaw vik wold"
)


@dataclass(frozen=True, slots=True)
class Talent:
    """A player's true effects, where positive is good, and individual penalty rates per 60."""

    finishing: float = 0.0  # log-odds of a goal, added to the player's unblocked attempts
    saving: float = 0.0  # log-odds of a goal, subtracted from attempts against the goalie
    ev_offence: float = 0.0  # this and the next three: on-ice attempts per 60 minutes
    ev_defence: float = 0.0
    pp_offence: float = 0.0
    sh_defence: float = 0.0
    penalties_taken: float = 0.0
    penalties_drawn: float = 0.0


@dataclass(eq=False, slots=True)
class Player:
    id: int
    first_name: str
    last_name: str
    position: str
    shoots: str
    birth_date: date
    sweater: int
    talent: Talent

    def serialize_truth(self) -> dict[str, object]:
        name = f"{self.first_name} {self.last_name}"
        identity = {"player_id": self.id, "player_name": name, "position": self.position}
        return identity | asdict(self.talent)


@dataclass(eq=False)
class Team:
    """A team. Each player list is a depth chart, with the top player first."""

    id: int
    city: str
    nickname: str
    forwards: list[Player]
    defenders: list[Player]
    goalies: list[Player]

    @property
    def abbrev(self) -> str:
        return self.city[:3].upper()

    @property
    def players(self) -> list[Player]:
        return self.forwards + self.defenders + self.goalies


def create_league(rng: Random, games: int, talent: float) -> list[Team]:
    """Return 6 to 32 teams, so that a season of `games` games has about 82 per team.

    `talent` scales every player effect.
    """
    team_count = min(max(2 * round(games / 82), 6), 32)
    surnames = [
        start + end for start in SURNAME_PREFIXES.split() for end in SURNAME_SUFFIXES.split()
    ]
    full_names = [
        (first_name, last_name) for first_name in FIRST_NAMES.split() for last_name in surnames
    ]
    names = enumerate(
        rng.sample(full_names, team_count * (FORWARD_COUNT + DEFENDER_COUNT + GOALIE_COUNT)),
        9_000_001,
    )

    def create_players(positions: str, first_sweater: int) -> list[Player]:
        players = []
        for depth_index, position in enumerate(positions):
            player_id, (first_name, last_name) = next(names)
            birth_date = date(FIRST_YEAR - 19, 1, 1) - timedelta(days=rng.randrange(3650))
            player_talent = _draw_talent(rng, position, 0.35 - depth_index / len(positions), talent)
            hand, sweater = rng.choice("LLLRR"), first_sweater + depth_index
            players.append(
                Player(
                    player_id,
                    first_name,
                    last_name,
                    position,
                    hand,
                    birth_date,
                    sweater,
                    player_talent,
                )
            )
        return players

    forwards = ("CLR" * FORWARD_COUNT)[:FORWARD_COUNT]
    team_names = zip(CITIES.split()[:team_count], NICKNAMES.split(), strict=False)
    return [
        Team(
            team_id,
            city,
            name,
            create_players(forwards, 11),
            create_players("D" * DEFENDER_COUNT, 2),
            create_players("G" * GOALIE_COUNT, 30),
        )
        for team_id, (city, name) in enumerate(team_names, 101)
    ]


def _draw_talent(rng: Random, position: str, depth_score: float, scale: float) -> Talent:
    """Draw talent that rises with `depth_score`, so that replacement level is below average."""

    def draw_effect(standard_deviation: float, depth_slope: float = 1.5) -> float:
        # Adding 0.0 turns -0.0 into 0.0, which JSON would otherwise distinguish.
        return (
            round(scale * standard_deviation * rng.gauss(depth_slope * depth_score, 0.9), 4) + 0.0
        )

    if position == "G":
        return Talent(saving=draw_effect(0.12))
    return Talent(
        finishing=draw_effect(0.2),
        ev_offence=draw_effect(3.0),
        ev_defence=draw_effect(2.5),
        pp_offence=draw_effect(5.0),
        sh_defence=draw_effect(4.0),
        penalties_taken=round(PENALTIES_PER_60 * exp(draw_effect(0.35, 0)), 4),
        penalties_drawn=round(PENALTIES_PER_60 * exp(draw_effect(0.35, 0)), 4),
    )


def simulate_trades(rng: Random, teams: list[Team]) -> None:
    """Swap about a quarter of the players between `teams`, at equal depth chart indexes."""
    for team in teams:
        for depth_chart, swap_count in (
            ("forwards", 2),
            ("defenders", 1),
            ("goalies", rng.randrange(2)),
        ):
            for _ in range(swap_count):
                team_chart, partner_chart = (
                    getattr(team, depth_chart),
                    getattr(rng.choice(teams), depth_chart),
                )
                depth_index = rng.randrange(len(team_chart))
                team_chart[depth_index], partner_chart[depth_index] = (
                    partner_chart[depth_index],
                    team_chart[depth_index],
                )
