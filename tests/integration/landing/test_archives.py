import gzip
import stat
import zipfile

import pytest

from rinkhouse.landing.limits import MAX_FILE_BYTES, MAX_NESTING_DEPTH, MB
from support.harness import run_cli
from support.landing.file_builders import build_tar, build_zip, read_raw_table, write_files


def test_member_names_and_links_are_not_written_to_disk(tmp_path, monkeypatch, plays, chart):
    outside = write_files(tmp_path, {"outside.json": chart}) / "outside.json"
    link = zipfile.ZipInfo("link.json")
    link.external_attr = stat.S_IFLNK << 16
    archives = {
        "a.tar": build_tar(
            {"../up.json": plays, f"{tmp_path}/abs": plays, "link.json": str(outside)}
        ),
        "b.zip": build_zip({"../../up.json": plays, link: str(outside)}),
    }
    directory = write_files(tmp_path / "deep/in", archives)
    monkeypatch.chdir(directory)
    before = set(tmp_path.rglob("*"))
    run_cli(tmp_path / "home", "import", directory)
    assert {path.relative_to(tmp_path).parts[0] for path in set(tmp_path.rglob("*")) - before} == {
        "home"
    }
    assert [file["kind"] for file in read_raw_table(tmp_path / "home", "file")] == ["play-by-play"]


def wrap_in_zips(data, depth):
    return wrap_in_zips(build_zip({"inner": data}), depth - 1) if depth else data


def build_whitespace_gzip(megabytes):
    return gzip.compress(b"{") + gzip.compress(b" " * MB) * megabytes


@pytest.mark.parametrize(
    ("build_file", "cause"),
    [
        (lambda: build_whitespace_gzip(4000), "is larger than 64 MB"),
        (lambda: b"{" + b" " * MAX_FILE_BYTES, "is larger than 64 MB"),
        (
            lambda: build_zip({f"{n}": build_whitespace_gzip(70) for n in range(50)}),
            "unpacks to more than",
        ),
        (
            lambda: gzip.compress(build_tar({f"{n}": b"" for n in range(1000)})[:512_000] * 40),
            "unpacks to more than",
        ),
        (lambda: b'{"id": 1, "plays": [' + b"{}," * 2_000_000, "has more than 1,000,000 values"),
        (lambda: b"<html>" + b"<td>" * 2_000_000, "has more than 1,000,000 tags"),
        (lambda: wrap_in_zips(b"{}", MAX_NESTING_DEPTH + 1), "has archives nested more than"),
    ],
    ids=["one member", "plain file", "many members", "tiny members", "values", "tags", "nesting"],
)
def test_input_past_a_limit_is_rejected(new_home, tmp_path, plays, build_file, cause):
    directory = write_files(
        tmp_path / "in", {"big": build_file(), "deep": wrap_in_zips(plays, MAX_NESTING_DEPTH)}
    )
    result = run_cli(new_home, "import", directory, check=False)
    assert result.returncode == 1
    assert f"big {cause}" in result.stderr
    assert len(read_raw_table(new_home, "game")) == 1


def test_large_unrelated_files_are_skipped(new_home, tmp_path, league, plays):
    truth = (league.parent / "truth.json").read_bytes() + b" " * MAX_FILE_BYTES
    files = {"truth.json": truth, "film.mp4": b"\1" * len(truth), "game": plays}
    result = run_cli(new_home, "import", write_files(tmp_path / "in", files))
    assert "simulation's truth 1, unrelated file 1" in result.stdout


@pytest.mark.parametrize("extra_bytes", [0, 100, 2000], ids=["between", "header", "member"])
def test_a_truncated_tar_yields_its_complete_members_and_an_error(
    new_home, tmp_path, plays, chart, extra_bytes
):
    first_end = 512 + len(plays) + -len(plays) % 512
    truncated_tar = build_tar({"a": plays, "b": chart})[: first_end + extra_bytes]
    result = run_cli(
        new_home, "import", write_files(tmp_path, {"cut": truncated_tar}) / "cut", check=False
    )
    assert "cut is truncated or corrupt" in result.stderr
    assert [file["kind"] for file in read_raw_table(new_home, "file")] == ["play-by-play"]


def test_a_corrupt_zip_member_does_not_block_the_others(new_home, tmp_path, plays, chart):
    archive = bytearray(build_zip({"a": chart, "b": plays}))
    archive[500] ^= 0xFF
    result = run_cli(new_home, "import", write_files(tmp_path, {"z": archive}) / "z", check=False)
    assert "z/a is truncated or corrupt" in result.stderr
    assert [file["kind"] for file in read_raw_table(new_home, "file")] == ["play-by-play"]
