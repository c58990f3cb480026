"""Content hashes, and the one rule that decides whether a stored fit is current."""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import Any

from rinkhouse.core.paths import PACKAGE_DIRECTORY, get_suite_path

# Every fit depends on these packages as well as on its own.
_SHARED_PACKAGES = ("stats", "gates")
_SOURCE_SUFFIXES = (".py", ".sql")


def compute_fingerprint(*inputs: Any) -> str:
    """Hash data frames, independently of row order, and any other values by their `repr`."""
    parts = [_hash_frame(value) if hasattr(value, "columns") else value for value in inputs]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class FitMethod:
    """The code and the gate suites behind a subject's fits."""

    package: str
    """The subject's package, such as `xg`. All of its source files are hashed."""
    suites: tuple[str, ...]
    """The names of the subject's suites in expectations/."""

    def compute_fingerprint(self, *data_and_settings: Any) -> str:
        """Return the fingerprint of a fit on these inputs. A fit stored with another is stale."""
        code = [_hash_package(package) for package in (self.package, *_SHARED_PACKAGES)]
        suites = [get_suite_path(name).read_bytes() for name in self.suites]
        return compute_fingerprint(code, suites, *data_and_settings)


@cache
def get_package_version() -> str:
    from importlib.metadata import version

    return version("rinkhouse")


@cache
def _hash_package(package: str) -> str:
    paths = sorted((PACKAGE_DIRECTORY / package).rglob("*"))
    return compute_fingerprint([p.read_bytes() for p in paths if p.suffix in _SOURCE_SUFFIXES])


def _hash_frame(frame: Any) -> tuple[list[str], int]:
    # `status` imports this module, and must not pay for importing pandas.
    from pandas.util import hash_pandas_object

    return list(frame.columns), int(hash_pandas_object(frame, index=False).sum())
