"""The output of `rinkhouse status`."""

from rinkhouse.core.console import print_table
from rinkhouse.core.home import Home
from rinkhouse.pipeline.status import StatusReport


def print_unpublished_status(home: Home) -> None:
    has_files = bool(home.list_batches())
    command = "`rinkhouse build`" if has_files else "`rinkhouse fetch`, `import` or `demo`"
    print(f"Nothing is published in {home.root} yet. Run {command}.")


def print_status(home: Home, report: StatusReport) -> None:
    rows = [(item.topic, item.text) for item in report.items]
    if report.incomplete_topics:
        rows.append(("Last night", f"not complete: {report.incomplete_topics}"))
    elif report.season_rows:
        rows.append(("Last night", "complete"))
    print_table(["Home", str(home.root)], rows)
    if report.season_rows:
        print()
        print_table(["season", "regular", "playoff", "no_shifts", "from", "to"], report.season_rows)
    if report.fault_rows:
        print("\nFaults in the NHL's data. mart_data_quality lists them by game.")
        print_table(["severity", "fault", "games"], report.fault_rows)
