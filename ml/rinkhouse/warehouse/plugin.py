"""Makes plain `dbt` treat the home as the CLI does: create it, check its format, and lock it."""

import atexit
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from rinkhouse.core.errors import RinkhouseError
from rinkhouse.core.home import Home
from rinkhouse.warehouse.connections import SETTINGS

_process_locks = ExitStack()
atexit.register(_process_locks.close)


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        config.update(SETTINGS)
        try:
            _process_locks.enter_context(
                Home(Path(creds.path).resolve().parent).acquire_write_lock()
            )
        except RinkhouseError as error:
            raise DbtRuntimeError(str(error)) from None
