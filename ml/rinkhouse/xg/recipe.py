"""Loads recipes: YAML files that specify the features and settings of an xG model."""

from pathlib import Path
from typing import Any

import msgspec
import yaml

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.core.paths import get_project_root
from rinkhouse.core.user_project import find_user_project
from rinkhouse.xg.learners.plugin_import import is_class_path, read_module_source
from rinkhouse.xg.recipe_schema import Recipe
from rinkhouse.xg.recipe_validation import (
    UniqueKeyLoader,
    check_recipe,
    normalize_params,
    resolve_aliases,
)

SHOT_SCHEMA_PATH = Path("models/marts/core/_fct_shot.yml")


def list_recipes(home: Home) -> dict[str, Path]:
    """Return recipe files by name. The home's override the user project's, and those ours."""
    roots = (get_project_root(), find_user_project(home), home.root)
    directories = [root / "recipes" for root in roots if root]
    return {
        path.stem: path
        for directory in directories
        for path in sorted(directory.glob("[!.]*.y*ml"))
    }


def load_recipe(home: Home, name: str) -> Recipe:
    """Load and validate a recipe. `name` is a name from `list_recipes(home)`, or a file path."""
    path = _resolve_recipe_path(home, name)
    try:
        recipe = msgspec.convert(
            _merge_inherited_fields(home, [path]) | {"name": path.stem}, Recipe, strict=False
        )
        recipe = _attach_learner_source(home, recipe, path)
        check_recipe(recipe)
    except (ValueError, TypeError) as error:
        raise RinkhouseError(
            f"{path} is not a valid recipe: {error}. See docs/recipes.md."
        ) from error
    return recipe


def _attach_learner_source(home: Home, recipe: Recipe, recipe_path: Path) -> Recipe:
    """Return `recipe` with the source of its learner's module, if that is a user's file."""
    if recipe.learner_source is not msgspec.UNSET:
        raise ValueError("learner_source is not a field: put the class in a .py file")
    if not is_class_path(recipe.learner):
        return recipe
    project_root = find_user_project(home) or get_project_root()
    directories = [
        recipe_path.parent,
        home.root / "recipes",
        project_root / "recipes",
        project_root,
    ]
    source = read_module_source(recipe.learner, directories)
    return recipe if source is None else msgspec.structs.replace(recipe, learner_source=source)


def _resolve_recipe_path(home: Home, name: str) -> Path:
    paths = list_recipes(home)
    if name in paths:
        return paths[name]
    if Path(name).is_file():
        return Path(name)
    raise RinkhouseError(
        f"There is no recipe named {name}. Choose from {', '.join(sorted(paths))}, "
        f"or add a file to {home.root / 'recipes'}."
    )


def _merge_inherited_fields(home: Home, chain: list[Path]) -> dict[str, Any]:
    """Return the fields of `chain[-1]` merged over those of the recipe that it extends.

    `chain` lists the files visited so far, to detect a cycle.
    """
    path = chain[-1]
    try:
        overrides = msgspec.convert(yaml.load(path.read_bytes(), UniqueKeyLoader), dict[str, Any])
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError) as error:
        raise RinkhouseError(f"{path} is not a YAML mapping: {error}") from error
    except ValueError as error:
        raise RinkhouseError(f"{path} is not a valid recipe: {error}.") from error
    if isinstance(overrides.get("top_up"), dict):
        overrides["top_up"] = resolve_aliases(overrides["top_up"])
    inherited: dict[str, Any] = {}
    if "extends" in overrides:
        parent = _resolve_recipe_path(home, str(overrides.pop("extends")))
        if parent == path:
            parent = get_project_root() / "recipes" / f"{path.stem}.yml"
        if parent in chain or not parent.exists():
            raise RinkhouseError(f"{path} extends itself.")
        inherited = _merge_inherited_fields(home, [*chain, parent]) | {"description": ""}
    add, drop = (msgspec.convert(overrides.pop(key, []), list[str]) for key in ("add", "drop"))
    fields = inherited | overrides
    learners = [inherited.get("learner"), fields.get("learner")]
    if learners[0] != learners[1] and any(map(is_class_path, learners)):
        # The parent's params are arguments of another class.
        inherited["params"] = {}
    params = msgspec.convert(overrides.get("params", {}), dict[str, Any])
    if fields.get("learner") == "logistic" and overrides.get("params"):
        raise RinkhouseError(f"{path} sets params, which the learner logistic does not support.")
    features = dict.fromkeys(msgspec.convert(fields.get("features", []), list[str]) + add)
    # Dropping a feature that the parent lacks is a no-op, so that the parent can lose features.
    missing = [name for name in drop if name not in features]
    if missing and (unknown := sorted(set(missing) - _read_declared_features())):
        raise RinkhouseError(
            f"{path} drops {', '.join(unknown)}, which is not a feature column of fct_shot."
        )
    return fields | {
        "features": [name for name in features if name not in drop],
        "params": inherited.get("params", {}) | normalize_params(fields.get("learner"), params),
    }


def _read_declared_features() -> set[str]:
    """Return the feature columns of fct_shot from dbt's YAML, without opening the warehouse."""
    [model] = yaml.safe_load((get_project_root() / SHOT_SCHEMA_PATH).read_bytes())["models"]
    return {
        column["name"]
        for column in model["columns"]
        if column.get("config", column).get("meta", {}).get("role") == "feature"
    }
