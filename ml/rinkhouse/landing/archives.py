"""Reading the members of archives in memory. Member names and links are never written to disk."""

import bz2
import gzip
import lzma
import shutil
import stat
import tarfile
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO, Any

import pyarrow as pa

from rinkhouse.landing.limits import (
    MAX_FILE_BYTES,
    MAX_NESTING_DEPTH,
    MB,
    MEMBER_OVERHEAD_BYTES,
)
from rinkhouse.landing.parse_result import ParseError, UnrelatedFileError
from rinkhouse.landing.size_budget import LimitExceededError, SizeBudget, limit_stream

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"BZh": bz2.open,
    b"\x28\xb5\x2f\xfd": lambda stream: pa.CompressedInputStream(stream, "zstd"),
}
_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_UNSUPPORTED_ARCHIVE_MAGIC = (b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07")
_ARCHIVE_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RuntimeError,  # Raised by zipfile for encryption or an unsupported compression method.
    lzma.LZMAError,
    zlib.error,
    tarfile.TarError,
    zipfile.BadZipFile,
)


@dataclass(frozen=True)
class InputFile:
    """A file or archive member, with its bytes or the error that prevented reading them."""

    name: str
    content: bytes | ParseError
    is_named: bool = False
    """Whether this file itself, not its directory or archive, is a command-line argument."""
    modified_at: float = 0.0
    """An archive member's modification time as a POSIX timestamp, or 0 if it has none."""


def iter_members(
    stream: Any, name: str, is_named: bool, depth: int, budget: SizeBudget
) -> Iterator[InputFile]:
    """Yield each file in `stream`, recursing into archives and compressed streams.

    Args:
        stream: A binary stream that supports `peek`.
        name: The display name of `stream`, which prefixes its members' names.
        is_named: Whether `stream` is a command-line argument.
        depth: The number of archives and compressed streams that enclose `stream`.
        budget: The size budget of the outermost archive.
    """
    if depth > MAX_NESTING_DEPTH:
        raise LimitExceededError(
            f"has archives nested more than {MAX_NESTING_DEPTH} deep, which is the limit"
        )
    try:
        prefix = stream.peek(512)[:512]
        decompress = next(
            (opener for magic, opener in _DECOMPRESSORS.items() if prefix.startswith(magic)), None
        )
        if decompress:
            inner_stream = limit_stream(decompress(stream), budget)
            yield from iter_members(inner_stream, name, is_named, depth + 1, budget)
        elif prefix.startswith(_ZIP_MAGIC):
            yield from _iter_zip_members(stream, name, is_named, depth, budget)
        elif prefix[257:262] == b"ustar":
            yield from _iter_tar_members(stream, name, depth, budget)
        elif prefix.startswith(_UNSUPPORTED_ARCHIVE_MAGIC):
            yield InputFile(
                name, ParseError("is a 7z or RAR archive, which must be unpacked first")
            )
        else:
            yield InputFile(name, _read_bounded(stream), is_named)
    except _ARCHIVE_ERRORS as error:
        yield InputFile(name, _make_corruption_error(error))


def _make_corruption_error(error: Exception) -> ParseError:
    return ParseError(f"is truncated or corrupt ({error})")


def _read_bounded(stream: IO[bytes]) -> bytes:
    """Read `stream` to its end, or to just past `MAX_FILE_BYTES` if it is longer."""
    chunks = iter(lambda: stream.read(MB), b"")
    return b"".join(islice(chunks, MAX_FILE_BYTES // MB + 1))


def _iter_zip_members(
    stream: IO[bytes], name: str, is_named: bool, depth: int, budget: SizeBudget
) -> Iterator[InputFile]:
    with tempfile.SpooledTemporaryFile(MAX_FILE_BYTES) as seekable_copy:
        # A zip's central directory is at its end, so a non-seekable stream must be copied.
        if depth or not stream.seekable():
            shutil.copyfileobj(stream, seekable_copy)
            stream = seekable_copy
        archive = zipfile.ZipFile(stream)
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        budget.check_capacity(sum(member.file_size + MEMBER_OVERHEAD_BYTES for member in members))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            yield InputFile(name, _read_office_document(archive, stream), is_named)
            return
        for member in members:
            budget.allocate_bytes(MEMBER_OVERHEAD_BYTES)
            if not member.filename.endswith("/"):
                yield from _read_zip_member(archive, member, name, depth, budget)


def _read_office_document(archive: zipfile.ZipFile, stream: IO[bytes]) -> bytes | ParseError:
    """Return an .xlsx workbook's bytes unchanged, since its reader unzips it."""
    if "xl/workbook.xml" not in archive.namelist():
        return UnrelatedFileError(
            "is an office document other than .xlsx: save its table as .xlsx or CSV"
        )
    stream.seek(0)
    return _read_bounded(stream)


def _read_zip_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int, budget: SizeBudget
) -> Iterator[InputFile]:
    name = f"{name}/{member.filename}"
    if stat.S_ISLNK(member.external_attr >> 16):
        yield InputFile(name, UnrelatedFileError("is a link"))
    elif member.flag_bits & 1:
        yield InputFile(name, ParseError("needs a password, so it must be unpacked first"))
    else:
        try:
            with archive.open(member) as inner_stream:
                files = iter_members(
                    limit_stream(inner_stream, budget), name, False, depth + 1, budget
                )
                yield from _set_modified_at(files, time.mktime((*member.date_time, 0, 0, -1)))
        except _ARCHIVE_ERRORS as error:
            yield InputFile(name, _make_corruption_error(error))


def _set_modified_at(files: Iterable[InputFile], modified_at: float) -> Iterator[InputFile]:
    """Set `modified_at` on each file that has none from an inner archive."""
    return (replace(file, modified_at=file.modified_at or modified_at) for file in files)


class _StrictTarInfo(tarfile.TarInfo):
    """Raises on a missing or corrupt header, which tarfile would treat as end of file."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError(error) from error


def _iter_tar_members(
    stream: IO[bytes], name: str, depth: int, budget: SizeBudget
) -> Iterator[InputFile]:
    with tarfile.open(
        fileobj=stream, mode="r|", tarinfo=_StrictTarInfo, bufsize=MB // 8
    ) as archive:
        for member in archive:
            budget.allocate_bytes(MEMBER_OVERHEAD_BYTES)
            budget.check_capacity(member.size if depth else 0)
            member_name = f"{name}/{member.name}"
            if member.isfile() and not member.issparse():
                inner_stream = archive.extractfile(member)
                files = iter_members(inner_stream, member_name, False, depth + 1, budget)
                yield from _set_modified_at(files, member.mtime)
            elif not member.isdir():
                yield InputFile(member_name, UnrelatedFileError("is a link"))
    # Read to the end of the stream, so that the decompressor verifies its checksum.
    while stream.read(MB):
        pass
