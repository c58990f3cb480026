"""Fuzz checks: for any input, a parser returns rows or raises `SkipFile` or `ParseError`."""

import bz2
import gzip
import json
import lzma
import re

import pyarrow as pa
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rinkhouse.landing import format_detection
from rinkhouse.landing.discovery import iter_input_files
from rinkhouse.landing.parse_result import ParseError, SkipFile
from rinkhouse.landing.raw_store import RawFile
from support.landing.file_builders import build_report_page, build_tar, build_zip

MEMBERS = {"a/one.json": b'{"one": 1}' * 9, "twö" * 40: b"<html>two</html>"}
CHECKSUMMED_ARCHIVES = [
    build_zip(MEMBERS),
    build_zip({"inner": build_zip(MEMBERS)}),
    lzma.compress(build_tar(MEMBERS)),
    bz2.compress(build_tar(MEMBERS)),
    gzip.compress(build_tar(MEMBERS), mtime=0),
]
ARCHIVES = [
    *CHECKSUMMED_ARCHIVES,
    build_tar(MEMBERS)[:4608],
    build_tar({"inner": build_zip(MEMBERS)})[:2560],
    pa.compress(build_tar(MEMBERS), "zstd", asbytes=True),
]
HTML_FRAGMENTS = [
    b"<tr>",
    b"</td>",
    b"<table>",
    b"<!--",
    b"<?x?>",
    b"&#0;",
    b"\xb2",
    b"9" * 20,
    b"OT",
    b"/",
]

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda child: st.lists(child, max_size=2) | st.dictionaries(st.just("default"), child),
    max_leaves=3,
)


def run_property(example_count, strategy):
    """Return a decorator that immediately runs a check on derandomized examples of `strategy`."""
    options = settings(
        max_examples=example_count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda check: options(given(strategy)(check))()


@st.composite
def draw_mutated_bytes(draw, originals, fragments=()):
    data = bytearray(draw(st.sampled_from(originals)))
    patches = st.binary(max_size=4) | st.sampled_from([b"\xff" * 4, *fragments])
    for _ in range(draw(st.integers(1, 3))):
        offset = draw(st.randoms(use_true_random=True)).randrange(len(data) + 1)
        patch = draw(patches)
        data[offset : offset + draw(st.sampled_from([len(patch), len(patch), 0, 30, 9999]))] = patch
    return bytes(data)


def parse_tables(data):
    try:
        parsed = format_detection.parse_file(data)
    except (SkipFile, ParseError) as error:
        assert str(error)
        return {}
    return RawFile.from_parsed("fuzzed", data, "0", parsed).parsed.rows


def check_mutated_reports(example_count):
    @run_property(example_count, draw_mutated_bytes([build_report_page()], HTML_FRAGMENTS))
    def check_page(page):
        for table in parse_tables(page).values():
            assert 0 < len(table) <= 3
            assert re.fullmatch(r"\d{4}0[23]\d{4}", str(table["game_id"][0]))


def check_mutated_archives(example_count, tmp_path):
    def read_members(archive):
        (tmp_path / "archive").write_bytes(archive)
        return [
            member.content
            for member in iter_input_files(tmp_path / "archive", True, lambda fraction: None)
        ]

    @run_property(example_count, draw_mutated_bytes(ARCHIVES))
    def check_result_types(archive):
        assert all(isinstance(content, bytes | ParseError) for content in read_members(archive))

    @run_property(example_count, draw_mutated_bytes(CHECKSUMMED_ARCHIVES))
    def check_corruption_is_detected(archive):
        """In a format with checksums, a lost or altered member always gives an error."""
        members = read_members(archive)
        is_reported = any(isinstance(content, ParseError) for content in members)
        assert is_reported or members in (list(MEMBERS.values()), [archive])


def iter_json_locations(value):
    """Yield (container, key) for every element nested in `value`."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from iter_json_locations(value[key])


def truncate_lists(value):
    if isinstance(value, dict):
        return {key: truncate_lists(child) for key, child in value.items()}
    return [truncate_lists(child) for child in value[-3:]] if isinstance(value, list) else value


def check_mutated_json(example_count, league):
    files = [min(league.glob(f"{kind}*.json")) for kind in ("play*/", "shift*/", "roster/", "sch")]
    documents = [json.dumps(truncate_lists(json.loads(file.read_bytes()))) for file in files]

    @run_property(example_count, st.data())
    def check_document(data):
        document = json.loads(data.draw(st.sampled_from(documents)))
        locations = list(iter_json_locations(document))
        container, key = locations[data.draw(st.integers(0, len(locations) - 1))]
        container[key] = data.draw(json_values)
        for table in parse_tables(json.dumps(document).encode()).values():
            assert "game_id" not in table.schema.names or table["game_id"].null_count == 0
