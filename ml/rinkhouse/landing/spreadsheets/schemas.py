"""The schemas of the tables that `import` reads from spreadsheets."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from rinkhouse.landing.spreadsheets.converters import (
    DATE,
    TEXT,
    ColumnConverter,
    make_enum_converter,
    make_number_converter,
)
from rinkhouse.landing.spreadsheets.corrections import FIELD_CONVERTERS, validate_correction

Row = dict[str, Any]


@dataclass(frozen=True)
class CsvSchema:
    """An importable table. `name` is its raw table, and `title` is its name in messages."""

    name: str
    title: str
    merge_rule: str
    """How the dbt models combine this table's rows with those of earlier files."""
    non_null_columns: dict[str, ColumnConverter]
    """Columns that need a value in every row."""
    nullable_columns: dict[str, ColumnConverter] = field(default_factory=dict)
    """Columns that the header must have, though their cells may be empty."""
    optional_columns: dict[str, ColumnConverter] = field(default_factory=dict)
    key: tuple[str, ...] = ()
    """The unique key. Rows with equal keys must be identical."""
    validate_row: Callable[[Row], Row] = lambda row: row
    """Returns the normalized row. Raises `ValueError` if its cells are invalid together."""
    is_real_data: bool = False
    """Whether a file without a `simulated` column marks the home as holding real data."""

    @property
    def required_columns(self) -> dict[str, ColumnConverter]:
        return self.non_null_columns | self.nullable_columns

    @property
    def columns(self) -> dict[str, ColumnConverter]:
        return self.required_columns | self.optional_columns

    @property
    def arrow_schema(self) -> pa.Schema:
        return pa.schema({name: converter.type for name, converter in self.columns.items()})


def _validate_result(row: Row) -> Row:
    if (row["home_score"] is None) != (row["away_score"] is None):
        raise ValueError("only one side has a score. Give both, or neither for a fixture")
    if row["home_team"].casefold() == row["away_team"].casefold():
        raise ValueError(f"{row['home_team']!r} plays itself. Correct one of the teams")
    return row


TRUE_SPELLINGS, FALSE_SPELLINGS = (
    "TRUE t yes y 1 wahr vrai verdadero",
    "FALSE f no n 0 falsch faux falso",
)
FLAG = make_enum_converter({True: TRUE_SPELLINGS, False: FALSE_SPELLINGS})
STARTER = make_enum_converter(
    {
        True: f"{TRUE_SPELLINGS} start starter starting_xi",
        False: f"{FALSE_SPELLINGS} bench sub substitute",
    }
)
POSITION = make_enum_converter(
    {
        "GK": "GK g goalkeeper keeper",
        "DF": "DF d def defender defence defense cb lb rb",
        "MF": "MF m mid midfielder midfield cm dm am",
        "FW": "FW f fwd forward striker attacker winger st cf lw rw",
    }
)
INJURY = make_enum_converter(
    {
        "out": "out injured",
        "doubtful": "doubtful doubt",
        "questionable": "questionable",
        "probable": "probable",
        "fit": "fit available",
    }
)
YEAR = make_number_converter(1850, 2200, is_integer=True)
SCORE = make_number_converter(0, 200, is_integer=True)
FRACTION = make_number_converter(0, 1)
MATCH_COLUMNS = {"date": DATE, "home_team": TEXT, "away_team": TEXT}
PLAYER_COLUMNS = {"team": TEXT, "player": TEXT}
MERGED_BY_PLAYER = "merged by date, team and player"
LINEUP_RULE = f"{MERGED_BY_PLAYER}; 11 starters replace a team's line-up"
EDITION_RULE = "replaces an earlier edition, whose matches it mostly repeats"

CSV_SCHEMAS = (
    CsvSchema(
        "correction",
        "event corrections",
        "merged by game, event and field",
        {
            "game_id": make_number_converter(1_000_000_000, 9_999_999_999, is_integer=True),
            "event_id": make_number_converter(0, 999_999, is_integer=True),
            "field": make_enum_converter({name: name for name in FIELD_CONVERTERS}),
        },
        nullable_columns={"value": replace(TEXT, null_texts=frozenset({"", "NA"}))},
        optional_columns={"reason": TEXT},
        key=("game_id", "event_id", "field"),
        validate_row=validate_correction,
    ),
    CsvSchema(
        "soccer_result",
        "soccer results",
        f"merged by date and teams; {EDITION_RULE}",
        MATCH_COLUMNS | {"tournament": TEXT},
        nullable_columns={"home_score": SCORE, "away_score": SCORE},
        optional_columns={"country": TEXT, "neutral": FLAG, "group": TEXT},
        validate_row=_validate_result,
        is_real_data=True,
    ),
    CsvSchema(
        "soccer_goal",
        "goalscorers",
        f"replaces the goals of each match in it; {EDITION_RULE}",
        MATCH_COLUMNS | {"team": TEXT},
        nullable_columns={"scorer": TEXT, "own_goal": FLAG, "penalty": FLAG},
        is_real_data=True,
    ),
    CsvSchema(
        "soccer_former_name",
        "former team names",
        "merged by former name",
        {"current": TEXT, "former": TEXT},
        optional_columns={"start_date": DATE, "end_date": DATE},
    ),
    CsvSchema(
        "soccer_squad",
        "squads",
        "merged by tournament, team and player; 16 or more players replace a team's squad",
        {"tournament": TEXT, "year": YEAR} | PLAYER_COLUMNS,
        nullable_columns={"position": POSITION},
        optional_columns={
            "shirt_number": make_number_converter(0, 999, is_integer=True),
            "birth_date": DATE,
            "caps": make_number_converter(0, 400, is_integer=True),
        },
        key=("tournament", "year", "team", "player", "shirt_number", "birth_date"),
        is_real_data=True,
    ),
    CsvSchema(
        "soccer_appearance",
        "match appearances",
        LINEUP_RULE,
        {"date": DATE} | PLAYER_COLUMNS | {"starter": STARTER},
        optional_columns={"minutes": make_number_converter(0, 150, is_integer=True)},
        is_real_data=True,
    ),
    CsvSchema(
        "soccer_predicted_lineup",
        "predicted line-ups",
        LINEUP_RULE,
        {"as_of": DATE} | PLAYER_COLUMNS,
        nullable_columns={"predicted_starter": STARTER},
        optional_columns={
            "start_prob": FRACTION,
            "rank_in_position": make_number_converter(1, 60, is_integer=True),
        },
        key=("as_of", "team", "player"),
    ),
    CsvSchema(
        "soccer_confirmed_lineup",
        "confirmed line-ups",
        LINEUP_RULE,
        {"date": DATE} | PLAYER_COLUMNS | {"confirmed_starter": STARTER},
        key=("date", "team", "player"),
    ),
    CsvSchema(
        "soccer_injury",
        "injuries",
        MERGED_BY_PLAYER,
        {"as_of": DATE} | PLAYER_COLUMNS | {"status": INJURY},
        optional_columns={"availability": FRACTION, "return_date": DATE},
        key=("as_of", "team", "player"),
    ),
    CsvSchema(
        "soccer_timeline",
        "appearances by year",
        "merged by year, date, team and player",
        {"year": YEAR} | PLAYER_COLUMNS,
        nullable_columns={"appearances": make_number_converter(0, 60, is_integer=True)},
        optional_columns={"as_of": DATE},
        key=("year", "team", "player", "as_of"),
    ),
    CsvSchema(
        "soccer_npxg",
        "non-penalty xG",
        MERGED_BY_PLAYER,
        {"as_of": DATE} | PLAYER_COLUMNS,
        nullable_columns={"npxg_per_90": make_number_converter(0, 5)},
        optional_columns={"minutes": make_number_converter(0, 100_000, is_integer=True)},
        key=("as_of", "team", "player"),
    ),
    CsvSchema(
        "soccer_alias",
        "aliases",
        "merged by team and alias",
        {"alias": TEXT},
        nullable_columns={"name": TEXT, "team": TEXT},
        optional_columns={"from_date": DATE, "to_date": DATE},
        key=("alias", "team", "from_date", "to_date"),
    ),
)
