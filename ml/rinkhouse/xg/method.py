"""The code and gate suites that the fingerprint of every xG fit covers."""

from rinkhouse.core.fingerprint import FitMethod

METHOD = FitMethod("xg", suites=("shot_clock", "shot_columns", "shot_features", "shot_predictions"))
