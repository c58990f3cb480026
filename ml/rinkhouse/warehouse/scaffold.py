"""Creates a user's dbt project, with rinkhouse as a dbt package."""

import re
from pathlib import Path
from string import Template

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.paths import get_shipped_project_root, is_user_project
from rinkhouse.core.user_project import PACKAGE_LINK_NAME, link_package

_TEMPLATE_DIRECTORY = Path(__file__).with_name("project_template")
_EMPTY_DIRECTORIES = ("models", "tests", "seeds", "macros", "recipes")


def create_project(directory: Path) -> list[Path]:
    """Create the project's missing files and return them. No existing file is changed."""
    if (directory / "dbt_project.yml").exists() and not is_user_project(directory):
        raise RinkhouseError(
            f"{directory} is already a dbt project, and nothing was changed. Choose another "
            f"directory, or add `- local: {PACKAGE_LINK_NAME}` to its packages.yml and rerun."
        )
    project_template = Template((_TEMPLATE_DIRECTORY / "dbt_project.yml").read_text("utf-8"))
    # packages.yml is first, so that an interrupted run can be repeated.
    text_by_name = {
        "packages.yml": (_TEMPLATE_DIRECTORY / "packages.yml").read_text("utf-8"),
        "dbt_project.yml": project_template.substitute(project_name=_derive_name(directory)),
        "profiles.yml": (get_shipped_project_root() / "profiles.yml").read_text("utf-8"),
        ".gitignore": (_TEMPLATE_DIRECTORY / "gitignore").read_text("utf-8"),
    }
    for name in _EMPTY_DIRECTORIES:
        (directory / name).mkdir(parents=True, exist_ok=True)
    created_paths = [directory / name for name in text_by_name if not (directory / name).exists()]
    for path in created_paths:
        path.write_text(text_by_name[path.name], encoding="utf-8")
    link_package(directory)
    return created_paths


def _derive_name(directory: Path) -> str:
    """Return a dbt project name: an identifier that is not the name of an installed package."""
    name = re.sub(r"[^a-z0-9]+", "_", directory.resolve().name.lower()).strip("_")
    return f"{name}_project" if name.isidentifier() else f"project_{name}"
