"""Locations of the dbt project and of the files that ship with it."""

import os
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]


def get_shipped_project_root() -> Path:
    """Return the dbt project inside the installed wheel, or else the root of the checkout."""
    bundled = PACKAGE_DIRECTORY / "project"
    return bundled if bundled.is_dir() else PACKAGE_DIRECTORY.parents[1]


def is_user_project(directory: Path) -> bool:
    """Return whether `directory` is a dbt project that lists rinkhouse as a package."""
    packages_path = directory / "packages.yml"
    return (
        (directory / "dbt_project.yml").is_file()
        and packages_path.is_file()
        and b"rinkhouse" in packages_path.read_bytes()
    )


def get_project_root() -> Path:
    """Return rinkhouse's own dbt project: a copy at `$DBT_PROJECT_DIR`, or the shipped one."""
    directory = os.environ.get("DBT_PROJECT_DIR")
    if directory and not is_user_project(Path(directory)):
        return Path(directory).resolve()
    return get_shipped_project_root()


def get_suite_path(name: str) -> Path:
    return get_project_root() / "expectations" / f"{name}.json"
