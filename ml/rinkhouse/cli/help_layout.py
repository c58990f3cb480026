"""The command list of `--help`: grouped by task, with summaries that wrap."""

import sys
from typing import Any

from typer.core import TyperGroup

COMMANDS_BY_TASK = {
    "Get started": ("demo", "init", "simulate"),
    "Load data": ("fetch", "import", "files"),
    "Build the tables": ("build", "publish", "status"),
    "Read the results": ("sql", "export", "report", "players", "game", "explain"),
    "Manage xG models": ("gate", "train", "score", "promote", "rollback", "starter"),
    "Evaluate and experiment": ("evaluate", "compare", "sweep", "backfit", "evaluate-winprob"),
    "Forecast soccer": ("scorers",),
}


class WrappingGroup(TyperGroup):
    """Lists each command's whole first sentence, where Typer truncates it to one line."""

    def group_commands(self) -> dict[str, list[str]]:
        """Return the command names under each heading."""
        return {"Commands": list(self.commands)}

    # Typer's context and formatter classes are private.
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        name_width = max(map(len, self.commands))
        for heading, names in self.group_commands().items():
            rows = [
                (name.ljust(name_width), self.commands[name].get_short_help_str(sys.maxsize))
                for name in names
                if not self.commands[name].hidden
            ]
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


class TaskGroup(WrappingGroup):
    """Groups the commands as in `COMMANDS_BY_TASK`, and lists any others last."""

    def group_commands(self) -> dict[str, list[str]]:
        groups = {
            task: [name for name in names if name in self.commands]
            for task, names in COMMANDS_BY_TASK.items()
        }
        grouped_names = {name for names in groups.values() for name in names}
        return groups | {"Other": [name for name in self.commands if name not in grouped_names]}
