"""Simulated soccer data: friendlies, qualifiers, three finished cups and one upcoming cup."""

import csv
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

TOURNAMENT = "Simulated Cup"
FIRST_YEAR, CUP_YEARS = 2013, (2018, 2022, 2026, 2030)
POSITIONS = ["GK"] * 3 + ["DF"] * 8 + ["MF"] * 7 + ["FW"] * 5
STARTERS_BY_POSITION = {"GK": 1, "DF": 4, "MF": 4, "FW": 2}
MEAN_FINISHING = {"GK": 0.0, "DF": 0.035, "MF": 0.09, "FW": 0.28}
SYLLABLES = "ba bel dor dra fen gal ké lin lo mar mi nor ö pel ra sol tan ti vas zu"


@dataclass
class Player:
    name: str
    position: str
    birth_date: date
    selection_score: float
    """The mean of the score by which starters are selected within a position."""
    finishing: float
    caps: dict[int, int] = field(default_factory=lambda: defaultdict(int))


@dataclass(eq=False)
class Team:
    name: str
    quality: float
    squad: list[Player]


def write_tournament(directory: Path, seed: int, team_count: int = 16) -> list[Team]:
    """Write the CSV files to `directory`, and return the last cup's teams with true abilities.

    `team_count` must be a multiple of four. Equal arguments, including `seed`, write equal bytes.
    """
    simulator = _SoccerSimulator(seed, team_count)
    for year in range(FIRST_YEAR, CUP_YEARS[-1] + 1):
        simulator.replace_retired_players(year)
        simulator.play_rounds(year, months=(1, 2, 3, 4))
        if year in CUP_YEARS:
            simulator.simulate_cup(year)
        if year < CUP_YEARS[-1]:
            simulator.play_rounds(year, months=(9, 10, 11))
    simulator.add_optional_files(CUP_YEARS[-1])
    directory.mkdir(parents=True, exist_ok=True)
    for name, rows in simulator.rows_by_file.items():
        with (directory / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    return simulator.teams


class _SoccerSimulator:
    def __init__(self, seed: int, team_count: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.rows_by_file: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.used_names: set[str] = set()
        self.teams = [
            Team(
                f"{self.generate_name(3)}ia",
                self.rng.normal(0, 0.3),
                [self.create_player(position, FIRST_YEAR, max_age=32) for position in POSITIONS],
            )
            for _ in range(team_count)
        ]

    def add_row(self, file_name: str, **row: Any) -> None:
        self.rows_by_file[file_name].append(row | {"simulated": True})

    def generate_name(self, syllable_count: int) -> str:
        while (
            word := "".join(self.rng.choice(SYLLABLES.split(), syllable_count))
        ) in self.used_names:
            syllable_count += 1
        self.used_names.add(word)
        return word.capitalize()

    def create_player(self, position: str, year: int, max_age: int) -> Player:
        birth_date = date(year, 1, 1) - timedelta(days=365 * self.rng.uniform(19, max_age))
        finishing = MEAN_FINISHING[position] * self.rng.gamma(4, 1 / 4)
        name = f"{self.generate_name(2)} {self.generate_name(3)}"
        return Player(name, position, birth_date, self.rng.normal(), finishing)

    def replace_retired_players(self, year: int) -> None:
        for team in self.teams:
            team.squad = [
                self.create_player(player.position, year, max_age=24)
                if year - player.birth_date.year > 33
                else player
                for player in team.squad
            ]

    def select_lineup(self, team: Team) -> list[Player]:
        noise = self.rng.normal(0, 0.8, len(team.squad))
        selection_scores = noise + [player.selection_score for player in team.squad]
        ranked = [team.squad[index] for index in np.argsort(-selection_scores)]
        starters = []
        for position, slot_count in STARTERS_BY_POSITION.items():
            starters += [player for player in ranked if player.position == position][:slot_count]
        return starters

    def play_rounds(self, year: int, months: tuple[int, ...]) -> None:
        for month in months:
            tournament = "Friendly" if month == 1 else f"{TOURNAMENT} qualification"
            for home, away in self.rng.permutation(len(self.teams)).reshape(-1, 2):
                self.play_match(
                    date(year, month, 12), self.teams[home], self.teams[away], tournament
                )

    def play_match(self, day: date, home: Team, away: Team, tournament: str) -> int:
        """Record a match and return the home goal difference. The last cup has no scores."""
        match = {"date": day, "home_team": home.name, "away_team": away.name}
        is_cup = tournament == TOURNAMENT
        log_advantage = home.quality - away.quality + (0 if is_cup else 0.2)
        scores = self.rng.poisson(1.25 * np.exp([log_advantage, -log_advantage]))
        is_fixture = is_cup and day.year == CUP_YEARS[-1]
        written_scores = ("", "") if is_fixture else scores
        result = {
            "home_score": written_scores[0],
            "away_score": written_scores[1],
            "tournament": tournament,
        }
        self.add_row("results", **match, **result, neutral=is_cup)
        if is_fixture:
            return 0
        for team, goals in zip((home, away), scores, strict=True):
            starters = self.select_lineup(team)
            for player in starters:
                player.caps[day.year] += 1
                if is_cup:
                    identity = {"team": team.name, "player": player.name}
                    self.add_row("appearances", date=day, **identity, starter=True, minutes=90)
            finishing = np.array([player.finishing for player in starters])
            for _ in range(0 if tournament == "Friendly" else goals):
                is_penalty = self.rng.random() < 0.08
                scorer_index = self.rng.choice(11, p=finishing / finishing.sum())
                scorer = starters[finishing.argmax() if is_penalty else scorer_index].name
                goal = {"scorer": scorer, "own_goal": False, "penalty": is_penalty}
                self.add_row("goalscorers", **match, team=team.name, **goal)
        return scores[0] - scores[1]

    def simulate_cup(self, year: int) -> None:
        for team in self.teams:
            numbers = self.rng.permutation(23) + 1
            for player, number in zip(team.squad, numbers, strict=True):
                identity = {"team": team.name, "shirt_number": number, "player": player.name}
                attributes = {"position": player.position, "birth_date": player.birth_date}
                caps = sum(player.caps.values())
                self.add_row(
                    "squads", tournament=TOURNAMENT, year=year, **identity, **attributes, caps=caps
                )
        standings = []
        for group in self.rng.permutation(len(self.teams)).reshape(-1, 4):
            points = {self.teams[index]: self.rng.random() for index in group}
            for day, (home, away) in zip((1, 5, 9, 9, 5, 1), combinations(points, 2), strict=True):
                lead = self.play_match(date(year, 6, 10 + day), home, away, TOURNAMENT)
                points[home] += 3 * (lead > 0) + (lead == 0)
                points[away] += 3 * (lead < 0) + (lead == 0)
            ranked = sorted(points, key=points.__getitem__, reverse=True)
            standings += [(rank, -points[team], team) for rank, team in enumerate(ranked)]
        if year < CUP_YEARS[-1]:
            slot_count = 2 ** int(np.log2(0.8 * len(self.teams)))
            self.play_knockouts(year, [team for *_, team in sorted(standings)[:slot_count]])

    def play_knockouts(self, year: int, remaining: list[Team]) -> None:
        day = date(year, 6, 24)
        while len(remaining) > 1:
            pairs = list(zip(remaining[: len(remaining) // 2], reversed(remaining), strict=False))
            leads = [
                self.play_match(day, first, second, TOURNAMENT) + self.rng.random()
                for first, second in pairs
            ]
            remaining = [
                first if lead > 0.5 else second
                for (first, second), lead in zip(pairs, leads, strict=True)
            ]
            if len(remaining) == 2:
                losers = [team for pair in pairs for team in pair if team not in remaining]
                self.play_match(day + timedelta(days=3), losers[0], losers[1], TOURNAMENT)
            day += timedelta(days=4)

    def add_optional_files(self, year: int) -> None:
        """Add predicted line-ups, timelines, xG and injuries for four teams in `year`."""
        as_of = date(year, 6, 1)
        for team in self.teams[:4]:
            starters = self.select_lineup(team)
            for player in team.squad:
                identity = {"team": team.name, "player": player.name}
                self.add_row(
                    "predicted_lineups",
                    as_of=as_of,
                    **identity,
                    predicted_starter=player in starters,
                )
                for past_year in range(year - 2, year + 1):
                    self.add_row(
                        "timeline",
                        year=past_year,
                        **identity,
                        appearances=player.caps[past_year],
                        as_of=as_of,
                    )
                if player.position == "FW":
                    rate = round(1.3 * player.finishing * self.rng.gamma(20, 1 / 20), 2)
                    self.add_row("npxg", as_of=as_of, **identity, npxg_per_90=rate, minutes=2000)
            self.add_row(
                "injuries", as_of=as_of, team=team.name, player=starters[5].name, status="doubtful"
            )
