"""Console primitives. Results go to standard output, and progress to standard error."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any


def print_message(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def show_progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a progress bar, which is drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda amount: bar.advance(task, amount)


def _exit_immediately(*_: object) -> None:
    if sys.stderr.isatty():
        print_message("\x1b[?25h")  # A progress bar may have hidden the cursor.
    os._exit(130)


@contextmanager
def handle_interrupt(handler: Any = _exit_immediately) -> Iterator[None]:
    """Install a SIGINT handler, by default one that exits immediately.

    dbt and DuckDB catch KeyboardInterrupt and may continue. Use this only around kill-safe work.
    """
    previous_handler = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], digits: int = 4) -> None:
    """Print aligned, untruncated columns. Floats are right-aligned with `digits` decimals."""
    body = [list(row) for row in rows]
    columns = []
    for index, name in enumerate(header):
        values = [row[index] for row in body]
        cells = [name, *(_format_cell(value, digits) for value in values)]
        width = max(map(len, cells))
        is_text = any(isinstance(value, str) for value in values)
        columns.append([cell.ljust(width) if is_text else cell.rjust(width) for cell in cells])
    for line in zip(*columns, strict=True):
        print("  ".join(line).rstrip())


def _format_cell(value: Any, digits: int) -> str:
    if value is None or value != value:
        return ""
    return escape_control_characters(
        f"{value:.{digits}f}" if isinstance(value, float) else str(value)
    )


def escape_control_characters(text: str) -> str:
    """Escape control characters, which a terminal would interpret as commands."""
    return text if text.isprintable() else repr(text)[1:-1]
