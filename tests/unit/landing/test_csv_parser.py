import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rinkhouse.landing import format_detection
from rinkhouse.landing.parse_result import ParseError, SkipFile
from rinkhouse.landing.spreadsheets.schemas import CSV_SCHEMAS
from support.harness import ROOT

XG_CSV = "as_of,team,player,npxg_per_90,minutes\n2030-05-21,Côte d'Or,Zoë Ash,0.45,1800\n"
RESULTS_HEADER = "date,home_team,away_team,home_score,away_score,tournament\n"
INJURIES_HEADER = "as_of,team,player,status,availability\n"


def parse_rows(text):
    (table,) = format_detection.parse_file(
        text if isinstance(text, bytes) else text.encode()
    ).rows.values()
    return table.to_pylist()


@pytest.mark.parametrize(
    "content",
    [
        XG_CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        XG_CSV.replace("\n", "\r"),
        XG_CSV.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + XG_CSV.replace(",", ";").replace("0.45", "0,45").replace("1800", "1.800"),
        "Club xG,,,,\n\n" + XG_CSV + ",,,,\n",
        f"```csv\n{XG_CSV}```\n",
        XG_CSV.replace("as_of", "As of").replace("npxg_per_90", "npxG per 90"),
        XG_CSV.replace(",", " , ").replace("Zoë Ash", "Zoe\u0308\xa0Ash"),
        XG_CSV.replace("1800", '"1,800"').replace("0.45", "4.5E-01"),
        XG_CSV.replace("1800", "1800.0"),
        *(
            XG_CSV.replace("2030-05-21", day)
            for day in ("21/05/2030", "5/21/2030", "21.5.2030", "21 May 2030", "2030-05-21 00:00")
        ),
    ],
)
def test_every_csv_dialect_gives_the_same_rows(content):
    player_columns = {"team": "Côte d'Or", "player": "Zoë Ash"}
    assert parse_rows(content) == [
        {"as_of": date(2030, 5, 21), **player_columns, "npxg_per_90": 0.45, "minutes": 1800}
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (XG_CSV.replace("2030-05-21", "05/06/2030"), "line 2.*day or the month"),
        (XG_CSV.replace("2030-05-21", "47624"), "'47624' as as_of on line 2"),
        (XG_CSV.replace("0.45", "0,45"), "more cells on line 2"),
        (XG_CSV.replace("0.45", "45"), "'45' as npxg_per_90 on line 2"),
        (XG_CSV.replace("Zoë Ash", "#REF!"), "formula error"),
        (XG_CSV.replace("Zoë Ash", ""), "no player on line 2"),
        (XG_CSV.replace("Zoë", '"Zoë'), "stray quote on line 2"),
        (XG_CSV.encode("cp1252"), "not UTF-8"),
        (XG_CSV + "2030-05-21,Côte d'Or,Zoë Ash,0.1,1800\n", "disagree on lines 2 and 3"),
        (XG_CSV.replace("as_of,", "").replace("2030-05-21,", ""), "without the column as_of"),
        (RESULTS_HEADER, "no rows"),
        (RESULTS_HEADER + "2030-06-11,A,B,1,,Cup", "only one side has a score"),
        (RESULTS_HEADER + "2030-06-11,A,a,1,0,Cup", "plays itself"),
        (INJURIES_HEADER + "2030-06-01,A,Al,sore,", "one of: out, doubtful"),
    ],
)
def test_an_invalid_or_ambiguous_file_is_rejected_with_its_cause(content, cause):
    with pytest.raises(ParseError, match=cause):
        parse_rows(content)


def test_a_match_with_no_score_is_a_fixture_and_not_a_goalless_draw():
    scores = ["0,0", ",", "NA,NA"]
    text = RESULTS_HEADER + "".join(f"2030-06-11,A,B,{score},Cup\n" for score in scores)
    assert [row["home_score"] for row in parse_rows(text)] == [0, None, None]


def test_a_fraction_may_be_a_percentage_or_empty():
    text = INJURIES_HEADER + "2030-06-01,A,Al,Doubtful,40%\n2030-06-01,A,Bo,OUT,\n"
    statuses = [(row["status"], row["availability"]) for row in parse_rows(text)]
    assert statuses == [("doubtful", 0.4), ("out", None)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("aé,;|\"'=", max_size=6).map("Zo{}".format), st.sampled_from(",;\t|"))
def test_a_name_round_trips_with_any_separator(name, separator):
    output = io.StringIO()
    table = [["alias", "name", "team"], [name, "Al", "A"]]
    csv.writer(output, delimiter=separator).writerows(table)
    assert parse_rows(output.getvalue())[0]["alias"] == name


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, len(XG_CSV)), st.integers(0, 4), st.binary(max_size=4))
def test_a_mutated_file_is_parsed_or_rejected_without_a_crash(
    offset, deleted_count, inserted_bytes
):
    data = XG_CSV.encode()
    try:
        assert parse_rows(data[:offset] + inserted_bytes + data[offset + deleted_count :])
    except (ParseError, SkipFile) as error:
        assert str(error)


def test_the_manual_lists_every_column():
    lines = (ROOT / "docs" / "soccer.md").read_text(encoding="utf-8").splitlines()
    for table in (table for table in CSV_SCHEMAS if table.name.startswith("soccer")):
        (line,) = [line for line in lines if line.startswith(f"| {table.title} |")]
        assert [name for name in table.columns if name not in line] == []
