"""What the fingerprint of this subject's fits covers, besides their data and settings."""

from rinkhouse.core.fingerprint import FitMethod

METHOD = FitMethod("players", suites=("rapm_design", "skater_traits", "skill_design"))
