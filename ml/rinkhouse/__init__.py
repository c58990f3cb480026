"""Hockey analytics on a laptop. docs/python.md describes this public API.

DuckDB, pandas and XGBoost are imported on first use, so that `import rinkhouse` is fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rinkhouse.core.errors import RinkhouseError

__all__ = ["RinkhouseError", "ServingModel", "connect", "load_xg_model"]

_MODULES_BY_NAME = {
    "ServingModel": "rinkhouse.xg.serving_model",
    "connect": "rinkhouse.api",
    "load_xg_model": "rinkhouse.api",
}

if TYPE_CHECKING:
    from rinkhouse.api import connect, load_xg_model
    from rinkhouse.xg.serving_model import ServingModel
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES_BY_NAME:
            raise AttributeError(f"module 'rinkhouse' has no attribute {name!r}")
        return getattr(import_module(_MODULES_BY_NAME[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
