"""Creates and inspects homes whose pinned scores are stale."""

import json
import re

import pyarrow.parquet as pq

from support.harness import query_frame, run_cli


def get_status(home):
    return " ".join(run_cli(home, "status").stdout.split())


def get_stale_count(home):
    match = re.search(r"([\d,]+) pinned scores", get_status(home))
    return int(match[1].replace(",", "")) if match else 0


def remove_hashes_and_clock_gate(home):
    for path in home.glob("fits/shot_xg/*.parquet"):
        table = pq.read_table(path).drop_columns("feature_hash")
        pq.write_table(table.replace_schema_metadata({"key": "earlier"}), path)
    path = home / "fits/xg/releases/default-1.json"
    release = json.loads(path.read_bytes())
    fields = ("name", "recipe", "replaces", "slots", "unlearned")
    path.write_text(json.dumps({field: release[field] for field in fields}))


def edit_shot_angle(project, condition):
    (project / "models/intermediate/shot/_unit_tests.yml").unlink()
    path = project / "models/intermediate/shot/int_shot_in_game.sql"
    original = "abs(bearing) as shot_angle"
    assert original in path.read_text()
    edited = f"if({condition}, 90 - abs(bearing), abs(bearing)) as shot_angle"
    path.write_text(path.read_text().replace(original, edited))
    return project


def count_changed_shots(home, demo_home):
    sql = (
        "select shot_angle, angle_change from fct_shot join fct_shot_xg using (game_id, event_id) "
        "where scoring_method = 'walk_forward' order by game_id, event_id"
    )
    return len(query_frame(home, sql).compare(query_frame(demo_home, sql)))
