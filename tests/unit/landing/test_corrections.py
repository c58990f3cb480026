import re

import pytest

from rinkhouse.landing import format_detection
from rinkhouse.landing.parse_result import ParseError
from rinkhouse.landing.spreadsheets.corrections import FIELD_CONVERTERS
from support.harness import ROOT
from support.landing.raw_schemas import read_declared_columns


def read_values(*corrections):
    lines = [f"2015020001,{index},{correction}" for index, correction in enumerate(corrections)]
    text = "\n".join(["game_id,event_id,field,value", *lines])
    return format_detection.parse_file(text.encode()).rows["correction"]["value"].to_pylist()


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ("event_type,VOID", "void"),
        ("Event Type,Blocked Shot", "blocked-shot"),
        ("shot_type,Wrist shot", "wrist"),
        ("shot_type,wraparound", "wrap-around"),
        ("shot_type,", None),
        ("situation_code,541", "0541"),
        ("situation_code,1551.0", "1551"),
        ("time_in_period,4:05", "04:05"),
        ("time_in_period,14:05:00", "14:05"),
        ("time_in_period,0:14:05", "14:05"),
        ("x,\N{MINUS SIGN}71.0", "-71"),
        ('assist1_player_id,"8,470,001"', "8470001"),
        ("penalty_type,Major", "MAJ"),
        ("penalty_minutes,10.0", "10"),
        ("penalty_name,High Sticking", "high-sticking"),
        ("zone_code,o", "O"),
    ],
)
def test_a_value_is_normalized_to_the_feeds_spelling(correction, expected):
    assert read_values(correction) == [expected]


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ("event_type,shot", "one of: goal, shot-on-goal"),
        ("event_type,", "cannot be empty"),
        ("shot_type,knuckler", "one of: wrist"),
        ("y,60", "from -43 to 43"),
        ("situation_code,1951", "four digits"),
        ("time_in_period,21:00", "00:00 to 20:00"),
        ("time_in_period,00:14:00", "could be 00:14 or 14:00"),
        ("penalty_minutes,1.5", "one of: 0, 2"),
        ("scoring_player_id,#N/A", "not a valid scoring_player_id"),
        ("speed,90", "one of: sort_order"),
    ],
)
def test_an_invalid_value_is_rejected_with_its_line(correction, cause):
    with pytest.raises(ParseError, match=f"line 3.*{cause}"):
        read_values("x,1", correction)


def test_every_invalid_line_is_reported():
    with pytest.raises(ParseError) as error:
        read_values("x,101", "x,100", "goalie_in_net_id,847000", "speed,90")
    assert re.findall(r"line (\d)", str(error.value)) == ["2", "4", "5"]


def test_every_event_column_except_the_key_is_correctable():
    event_columns = set(read_declared_columns()["event"])
    assert set(FIELD_CONVERTERS) == event_columns - {"revision", "game_id", "event_id"}


def test_the_manual_lists_every_field():
    manual = (ROOT / "docs/corrections.md").read_text(encoding="utf-8")
    assert [field for field in FIELD_CONVERTERS if f"`{field}`" not in manual] == []
