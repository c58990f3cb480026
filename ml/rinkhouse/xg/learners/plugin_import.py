"""Imports the class that a recipe names, from an installed package or from a file's source.

A file's source is copied into the recipe and into each model. A release therefore keeps running
the code that passed promotion, and a stored model loads without the file.
"""

import inspect
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from rinkhouse.core.fingerprint import compute_fingerprint


def is_class_path(learner: object) -> bool:
    """Return whether a recipe's `learner` is `module.Class` or `module:Class`."""
    if not isinstance(learner, str):
        return False
    parts = learner.replace(":", ".").split(".")
    return len(parts) > 1 and all(part.isidentifier() for part in parts)


def split_class_path(class_path: str) -> tuple[str, str]:
    """Return the module name and the class name of `class_path`."""
    module_name, _, class_name = class_path.replace(":", ".").rpartition(".")
    return module_name, class_name


def read_module_source(class_path: str, directories: Iterable[Path]) -> str | None:
    """Return the source of the module of `class_path` from the first directory that has it."""
    relative_path = Path(*split_class_path(class_path)[0].split(".")).with_suffix(".py")
    for directory in directories:
        if (path := directory / relative_path).is_file():
            try:
                return decode_source(path.read_bytes())
            except (SyntaxError, UnicodeDecodeError) as error:
                raise ValueError(f"{path} cannot be decoded: {error}") from error
    return None


def import_class(class_path: str, source: str | None) -> Any:
    """Return the class `class_path` from `source`, or from an installed module if that is None."""
    module_name, class_name = split_class_path(class_path)
    try:
        module = import_module(module_name) if source is None else _run_source(module_name, source)
    except ModuleNotFoundError as error:
        advice = "A learner's file can import only installed packages"
        if source is None:
            advice = (
                f"Install it, or put {module_name.replace('.', '/')}.py in the home's recipes/ "
                "or in the project directory"
            )
        raise ValueError(f"learner {class_path} cannot be imported: {error}. {advice}") from error
    except Exception as error:
        raise ValueError(
            f"importing {module_name} raised {type(error).__name__}: {error}"
        ) from error
    if not inspect.isclass(learner_class := getattr(module, class_name, None)):
        raise ValueError(f"learner is {class_path}, and {module_name} has no class {class_name}")
    return learner_class


def compute_installed_fingerprint(learner_class: type) -> str:
    """Hash the file and the package version of `learner_class` and of its installed bases."""
    parts = []
    for base in learner_class.__mro__:
        path = getattr(sys.modules.get(base.__module__), "__file__", None)
        if path and Path(path).is_file():
            package = sys.modules[base.__module__.partition(".")[0]]
            parts.append((Path(path).read_bytes(), getattr(package, "__version__", None)))
    return compute_fingerprint(parts)


def _run_source(module_name: str, source: str) -> ModuleType:
    # Stored pickles refer to this name. The hash lets two versions of a file load in one process.
    unique_name = f"rinkhouse_learner_{compute_fingerprint(source)}"
    if unique_name not in sys.modules:
        module = sys.modules[unique_name] = ModuleType(unique_name)
        try:
            exec(compile(source, f"<{module_name}>", "exec"), module.__dict__)
        except BaseException:
            del sys.modules[unique_name]
            raise
    return sys.modules[unique_name]
