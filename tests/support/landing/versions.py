"""Conflicting versions of every kind of file, and a reference model of imports and removals."""

import hashlib
import json
import os

from support.harness import run_cli
from support.landing.file_builders import build_report_page, patch_json, write_files

CORRECTIONS_HEADER = "game_id,event_id,field,value\n"


def create_versions(plays, chart):
    """Return file contents by name. Names with the same prefix have rows in conflict."""
    game, shifts = json.loads(plays), json.loads(chart)["data"]
    event_id = next(
        play["eventId"] for play in game["plays"] if play["typeDescKey"] == "shot-on-goal"
    )
    game_header = {key: game[key] for key in ("id", "season", "gameType", "homeTeam", "awayTeam")}
    player_ids = [spot["playerId"] for spot in game["rosterSpots"]]
    versions = {}
    for index, suffix in enumerate("abc"):
        players = [
            {"id": player_id, "shootsCatches": "LRL"[index]} for player_id in player_ids[index:][:3]
        ]
        scheduled = game_header | {"gameDate": f"2024-01-0{index + 1}", "gameState": "FUT"}
        corrections = [
            f"{game['id']},{event_id},{field},{index}\n" for field in ("xy", "x", "y")[index]
        ]
        texts = {
            "roster": json.dumps({"forwards": players, "defensemen": []}),
            "schedule": json.dumps({"games": [scheduled], "currentSeason": game["season"]}),
            "correction": CORRECTIONS_HEADER + "".join(corrections),
            "injury": "as_of,team,player,status\n"
            f"2026-06-01,Northland,Ann Lee,{('out', 'fit', 'doubtful')[index]}\n",
        }
        files = {kind: text.encode() for kind, text in texts.items()} | {
            "game": patch_json(plays, venue=f"Arena {suffix}"),
            "chart": patch_json(chart, data=shifts[:3] + shifts[4 + index :]),
            "report": build_report_page(shifts={index + 1: [("1", "0:00", "0:41")]}),
        }
        versions |= {f"{kind}-{suffix}": data for kind, data in files.items()}
    return versions


def get_file_id(data):
    return hashlib.sha256(data).hexdigest()[:12]


def save_in_order(directory, versions, names):
    """Save `names` with ascending modification times in the past, and return their paths."""
    write_files(directory, {name: versions[name] for name in names})
    for index, name in enumerate(names, start=1):
        os.utime(directory / name, (1e9 + index, 1e9 + index))
    return [directory / name for name in names]


def apply_command(home, directory, versions, survivors, verb, names):
    """Run an import or a removal, and return the surviving names, oldest first."""
    remaining = [name for name in survivors if name not in names]
    if verb == "import":
        # Sorted arguments check that precedence follows modification time, not argument order.
        run_cli(home, "import", *sorted(save_in_order(directory, versions, names)))
        return [*remaining, *names]
    if file_ids := [get_file_id(versions[name]) for name in names if name in survivors]:
        run_cli(home, "files", "remove", *file_ids)
    return remaining
