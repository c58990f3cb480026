"""The code and gate suites that the fingerprint of the soccer fits covers."""

from rinkhouse.core.fingerprint import FitMethod

METHOD = FitMethod("soccer", suites=("soccer_cutoff", "soccer_features"))
