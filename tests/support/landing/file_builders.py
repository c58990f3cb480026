"""Builders of input files, and readers of a home's raw tables."""

import io
import json
import tarfile
import zipfile
from datetime import date

from rinkhouse.core.home import Home
from rinkhouse.landing.catalog import list_table_files, read_columns


def write_files(directory, files):
    for name, data in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(data)
    return directory


def patch_json(data, /, **changes):
    return json.dumps(json.loads(data) | changes).encode()


def build_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(
                name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name),
                data,
                zipfile.ZIP_DEFLATED,
            )
    return buffer.getvalue()


def build_tar(files):
    """Return a tar of `files`. A value of type str makes a symbolic link to that path."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(data, str):
                member.type, member.linkname, data = tarfile.SYMTYPE, data, b""
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


DEFAULT_SHIFTS = {4: [("1", "0:00", "0:41"), ("OT", "2:05", "3:00")], 31: [("1", "0:00", "20:00")]}


def build_report_page(
    side="Home",
    label="Game 0007",
    day=date(2023, 10, 12),
    team_game_number=2,
    status="Final",
    shifts=DEFAULT_SHIFTS,
):
    """Return an HTML time-on-ice report. As in real ones, a totals table follows each player."""

    def render_row(*cells):
        return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"

    players = "".join(
        f'<tr><td class="playerHeading + border">{sweater} CÔTÉ, RENÉ</td></tr>'
        + render_row(
            "Shift #", "Per", "Start<br>Elapsed / Game", "End<br>Elapsed / Game", "Duration", ""
        )
        + "".join(
            render_row(shift_number, period, f"{start} / 9:99", f"{end} / 9:99", "00:41", "&nbsp;")
            for shift_number, (period, start, end) in enumerate(player_shifts, start=1)
        )
        + render_row(
            f"<table>{render_row(1, 2, '00:45', '01:30', '01:30', '00:00', '00:00')}</table>"
        )
        for sweater, player_shifts in shifts.items()
    )
    team_info = render_row(f"HARBOUR SEALS<br>Game {team_game_number} Home Game 1")
    game_info = (
        render_row(f"{day:%A, %B} {day.day}, {day.year}") + render_row(label) + render_row(status)
    )
    return (
        f"<html><head><title>Time On Ice Report {side} Team</title></head><body>"
        f'<table id="GameInfo">{game_info}'
        f'</table><table id="Home">{team_info}</table>'
        f"<table>{players}</table></body></html>"
    ).encode()


def read_raw_table(home, table):
    """A raw table's rows, oldest revision first, excluding withdrawn files."""
    files = list_table_files(Home(home), table)
    rows = [row for file in files for row in read_columns(file).to_pylist()]
    return sorted(rows, key=lambda row: row["revision"])


def read_raw_snapshot(
    home, tables=("game", "event", "roster_spot", "shift", "report_shift", "player")
):
    """Return the rows of `tables` with `revision` zeroed, so that homes can be compared."""
    return {
        table: [row | {"revision": 0} for row in read_raw_table(home, table)] for table in tables
    }
