"""The output of `rinkhouse init`."""

import shlex
from collections.abc import Sequence
from pathlib import Path


def print_init_summary(directory: Path, created_paths: Sequence[Path]) -> None:
    for path in created_paths:
        print(f"Created {path}")
    print(f"{directory} uses the installed rinkhouse as a dbt package. Add models to models/.")
    print(f"\nNext:\n  cd {shlex.quote(str(directory))}")
    print("  rinkhouse fetch --season 20242025    # or: export RINKHOUSE_HOME=an/existing/home")
    print("  rinkhouse build")
