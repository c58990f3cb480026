"""One team's state in a game: its line-up, players on the ice, penalties and shifts."""

from random import Random
from typing import NamedTuple

from rinkhouse.simulate.hockey.league import Player, Team

# Candidates for the next line, by current line. Repeats give top lines more ice time.
NEXT_LINE = [[line for line in (0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3) if line != n] for n in range(4)]
NEXT_PAIR = [[pair for pair in (0, 0, 0, 0, 1, 1, 1, 2, 2) if pair != n] for n in range(3)]


class Penalty(NamedTuple):
    end_time: int
    player: Player
    is_minor: bool
    reduces_strength: bool


# (skater count without the extra attacker, skater advantage, whether the goalie is pulled)
Deployment = tuple[int, int, bool]


def _select_lineup(rng: Random, depth_chart: list[Player], count: int) -> list[Player]:
    """Return `count` players. Random absences and shuffled lines make RAPM identifiable."""
    rank = {player: index + 20 * (rng.random() < 0.12) for index, player in enumerate(depth_chart)}
    dressed = sorted(depth_chart, key=rank.__getitem__)[:count]
    return sorted(dressed, key=lambda player: rank[player] + rng.gauss(0, count / 4))


class TeamState:
    def __init__(self, rng: Random, team: Team, is_home: bool) -> None:
        self.rng, self.team, self.is_home = rng, team, is_home
        self.forwards = _select_lineup(rng, team.forwards, 12)
        self.defenders = _select_lineup(rng, team.defenders, 6)
        starter = rng.choices(range(3), (64, 30, 6))[0]
        self.goalie, self.backup = team.goalies[starter], team.goalies[0 if starter else 1]
        self.dressed = [*self.forwards, *self.defenders, self.goalie, self.backup]
        self.goals = self.shots_on_goal = 0
        self.pull_seconds_left = rng.randint(80, 170)  # when trailing by one goal
        self.penalties: list[Penalty] = []
        self.shifts: dict[Player, list[tuple[int, int]]] = {player: [] for player in self.dressed}
        self.skaters: list[Player] = []
        self.goalie_on_ice: Player | None = None
        self.offence_talent = self.defence_talent = 0.0
        self.next_change_time = self.advantage = 0
        self._deployment: Deployment | None = None
        self._shift_starts: dict[Player, int] = {}
        self._forwards_on_ice: list[Player] = []
        self._defenders_on_ice: list[Player] = []
        self._pending_line: list[Player] = []
        self._line = self._pair = 2
        self._forward_change_time = self._defender_change_time = 0

    @property
    def skaters_short(self) -> int:
        return sum(penalty.reduces_strength for penalty in self.penalties)

    def update_deployment(
        self, now: int, deployment: Deployment, lookahead_seconds: int = 0
    ) -> None:
        """Change units due within `lookahead_seconds` of `now`, or all if `deployment` is new."""
        is_new = deployment != self._deployment
        if is_new:
            self._deployment, self._pending_line = deployment, []
            self._forward_change_time = self._defender_change_time = now
        elif self.next_change_time > now + lookahead_seconds:
            return
        skater_count, advantage, is_net_empty = deployment
        self.advantage = advantage
        defender_count = 1 if advantage > 0 or (skater_count == 3 and not advantage) else 2
        random = self.rng.random
        if self._defender_change_time <= now + lookahead_seconds:
            self._defenders_on_ice = self._select_defenders(defender_count, advantage)
            self._defender_change_time = now + 32 + int(28 * random())
        if self._forward_change_time <= now + lookahead_seconds:
            is_on_the_fly = not (lookahead_seconds or is_new)
            self._replace_forwards(
                now, skater_count - defender_count + is_net_empty, advantage, is_on_the_fly
            )
        self.next_change_time = min(self._forward_change_time, self._defender_change_time)
        self._set_on_ice(
            now,
            self._forwards_on_ice + self._defenders_on_ice,
            None if is_net_empty else self.goalie,
        )
        self.offence_talent = self.defence_talent = 0.0
        for player in self.skaters:
            talent = player.talent
            if not advantage:
                self.offence_talent += talent.ev_offence
                self.defence_talent += talent.ev_defence
            elif advantage > 0:
                self.offence_talent += talent.pp_offence
            else:
                self.defence_talent += talent.sh_defence

    def reset_deployment(self) -> None:
        """Make the next call of `update_deployment` select all skaters again."""
        self._deployment = None

    def end_shifts(self, now: int) -> None:
        self._set_on_ice(now, [], None)
        self.reset_deployment()

    def _replace_forwards(self, now: int, count: int, advantage: int, is_on_the_fly: bool) -> None:
        """Change the forward line. On the fly, one forward may stay on for a few more seconds."""
        random = self.rng.random
        line, self._pending_line = self._pending_line, []
        if not line:
            line = self._select_forwards(count, advantage)
            if (
                is_on_the_fly
                and (late_forward := self._forwards_on_ice[-1]) not in line
                and random() < 0.4
            ):
                self._forwards_on_ice, self._pending_line = [*line[:-1], late_forward], line
                self._forward_change_time = now + 2 + int(7 * random())
                return
        self._forwards_on_ice = line
        self._forward_change_time = now + 26 + int(22 * random())

    def _select_forwards(self, count: int, advantage: int) -> list[Player]:
        if advantage:
            unit = self.forwards[:8] if advantage > 0 else self.forwards[5:11]
            return self._select_available(self.rng.sample(unit, count), self.forwards, count)
        self._line = self.rng.choice(NEXT_LINE[self._line])
        line = self.forwards[3 * self._line : 3 * self._line + 3]
        return self._select_available(line, self.forwards, count)

    def _select_defenders(self, count: int, advantage: int) -> list[Player]:
        if advantage:
            unit = self.defenders[:3] if advantage > 0 else self.defenders[1:5]
            return self._select_available(self.rng.sample(unit, count), self.defenders, count)
        self._pair = self.rng.choice(NEXT_PAIR[self._pair])
        pair = self.defenders[2 * self._pair : 2 * self._pair + 2]
        return self._select_available(pair, self.defenders, count)

    def _select_available(
        self, preferred: list[Player], substitutes: list[Player], count: int
    ) -> list[Player]:
        if not self.penalties and len(preferred) == count:
            return preferred
        penalized = [penalty.player for penalty in self.penalties]
        return [
            player for player in dict.fromkeys(preferred + substitutes) if player not in penalized
        ][:count]

    def _set_on_ice(self, now: int, skaters: list[Player], goalie: Player | None) -> None:
        self.skaters, self.goalie_on_ice = skaters, goalie
        previous_starts = self._shift_starts
        self._shift_starts = {
            player: previous_starts.pop(player, now)
            for player in ([*skaters, goalie] if goalie else skaters)
        }
        for player, start in previous_starts.items():
            self.shifts[player].append((start, now))
