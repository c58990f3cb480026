"""Finding a user's own dbt project, which has rinkhouse as a dbt package."""

import os
from pathlib import Path

from rinkhouse.core.atomic_write import write_text_atomically
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.core.paths import get_shipped_project_root, is_user_project

PACKAGE_LINK_NAME = ".rinkhouse"


def find_user_project(home: Home) -> Path | None:
    """Return the user's project that builds `home`, or None if rinkhouse's own does.

    The candidates are `$DBT_PROJECT_DIR`, the working directory and its parents, and the project
    that last built the home. Without the last, a build from elsewhere would drop the user's tables.
    """
    if directory := os.environ.get("DBT_PROJECT_DIR"):
        return Path(directory).resolve() if is_user_project(Path(directory)) else None
    for candidate in (Path.cwd(), *Path.cwd().parents):
        if is_user_project(candidate):
            return candidate
    record_path = _get_record_path(home)
    if not record_path.exists():
        return None
    recorded = (home.root / record_path.read_text("utf-8").removesuffix("\n")).resolve()
    if not is_user_project(recorded):
        raise RinkhouseError(
            f"{home.root} was built by the dbt project {recorded}, which is no longer there. Run "
            f"the command in that project's directory, or delete {record_path} to build without it."
        )
    return recorded


def record_user_project(home: Home, project: Path) -> None:
    """Store the project's path in `home`. It is relative if the two would move together."""
    is_inside = home.root.is_relative_to(project)
    path = os.path.relpath(project, home.root) if is_inside else project
    write_text_atomically(_get_record_path(home), f"{path}\n")


def link_package(project: Path) -> None:
    """Point the project at the installed rinkhouse, as `dbt deps` would after an installation."""
    if PACKAGE_LINK_NAME not in (project / "packages.yml").read_text("utf-8"):
        return
    for link in (project / PACKAGE_LINK_NAME, project / "dbt_packages" / "rinkhouse"):
        if link.resolve() != get_shipped_project_root():
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(get_shipped_project_root(), target_is_directory=True)


def _get_record_path(home: Home) -> Path:
    return home.root / "project.txt"
