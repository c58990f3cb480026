"""Bounding the total size that an archive decompresses to."""

import io
from typing import IO, Any

from rinkhouse.landing.limits import MAX_BUDGET_BYTES, MAX_COMPRESSION_RATIO, MB, MIN_BUDGET_BYTES


class LimitExceededError(Exception):
    """A size or nesting limit was exceeded. It aborts the outermost archive."""


class SizeBudget:
    """The decompressed bytes allowed for one archive, including the archives nested in it."""

    def __init__(self, archive_bytes: int) -> None:
        self._limit_bytes = min(
            max(archive_bytes * MAX_COMPRESSION_RATIO, MIN_BUDGET_BYTES), MAX_BUDGET_BYTES
        )
        self._used_bytes = 0

    def check_capacity(self, byte_count: int) -> None:
        """Raise `LimitExceededError` if `byte_count` more bytes would exceed the budget."""
        if self._used_bytes + byte_count > self._limit_bytes:
            limit = f"{self._limit_bytes // MB:,} MB"
            raise LimitExceededError(
                f"unpacks to more than {limit}, the limit for an archive of its size"
            )

    def allocate_bytes(self, byte_count: int) -> None:
        """Charge `byte_count` bytes to the budget, or raise `LimitExceededError`."""
        self.check_capacity(byte_count)
        self._used_bytes += byte_count


class _LimitedReader(io.RawIOBase):
    """A stream that charges each byte read to a `SizeBudget`."""

    def __init__(self, stream: IO[bytes], budget: SizeBudget) -> None:
        self._stream, self._budget = stream, budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(min(len(buffer), MB))
        self._budget.allocate_bytes(len(chunk))
        buffer[: len(chunk)] = chunk
        return len(chunk)


def limit_stream(stream: IO[bytes], budget: SizeBudget) -> io.BufferedReader:
    """Wrap `stream` so that reading past `budget` raises `LimitExceededError`."""
    return io.BufferedReader(_LimitedReader(stream, budget), MB)
