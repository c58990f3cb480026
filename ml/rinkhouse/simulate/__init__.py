"""Seeded simulators that write input files with known true parameters."""

from rinkhouse.simulate.hockey.writer import write_league

__all__ = ["write_league"]
