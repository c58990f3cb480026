"""The package and gate suites that every win probability fingerprint includes."""

from rinkhouse.core.fingerprint import FitMethod

METHOD = FitMethod("winprob", suites=("winprob_games", "winprob_starts"))
