"""Listing the files under command-line paths, and opening each one."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rinkhouse.landing.archives import InputFile, iter_members
from rinkhouse.landing.parse_result import ParseError, UnknownFormatError, UnrelatedFileError
from rinkhouse.landing.size_budget import LimitExceededError, SizeBudget


def list_files(paths: Sequence[Path], excluded_directory: Path) -> list[Path | InputFile]:
    """Return the files at or under `paths`, each directory's sorted by name.

    `excluded_directory`, `.git` directories and other homes are not listed. A directory that cannot
    be listed is returned as an `InputFile` whose content is the error.
    """
    files: list[Path | InputFile] = []
    visited_directories = {excluded_directory.resolve()}

    def record_walk_error(error: OSError) -> None:
        files.append(InputFile(error.filename, _make_open_error(error)))

    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an unreadable parent)
            files.append(path)
            continue
        for directory, subdirectories, file_names in os.walk(
            path, onerror=record_walk_error, followlinks=True
        ):
            resolved_directory = Path(directory).resolve()
            if resolved_directory in visited_directories or resolved_directory.name == ".git":
                subdirectories.clear()
                continue
            visited_directories.add(resolved_directory)
            subdirectories.sort()
            files += [Path(directory, name) for name in sorted(file_names)]
    return _exclude_nested_homes(files, paths)


def iter_input_files(
    path: Path, is_named: bool, advance_progress: Callable[[float], None]
) -> Iterator[InputFile]:
    """Yield the members of the archive at `path`, or the file itself if it is not an archive.

    Args:
        path: The file to open.
        is_named: Whether `path` is a command-line argument.
        advance_progress: Called with each fraction of the file that is read. The fractions sum to
            1.
    """
    reported_fraction = 0.0
    try:
        file_stat = path.stat()
        if not is_named and not stat.S_ISREG(file_stat.st_mode):
            yield InputFile(str(path), UnrelatedFileError("is not a file"))
            return
        with path.open("rb") as stream:
            budget = SizeBudget(file_stat.st_size)
            for input_file in iter_members(stream, str(path), is_named, 0, budget):
                yield input_file
                if (
                    file_stat.st_size
                    and (fraction := stream.tell() / file_stat.st_size) > reported_fraction
                ):
                    advance_progress(fraction - reported_fraction)
                    reported_fraction = fraction
    except LimitExceededError as error:
        yield InputFile(str(path), ParseError(str(error)))
    except OSError as error:
        open_error = _make_open_error(error)
        yield InputFile(
            str(path),
            UnknownFormatError(*open_error.args) if _is_not_found(error) else open_error,
            is_named,
        )
    finally:
        advance_progress(1 - reported_fraction)


def _is_not_found(error: OSError) -> bool:
    return isinstance(error, FileNotFoundError)


def _make_open_error(error: OSError) -> ParseError:
    cause = "does not exist" if _is_not_found(error) else f"cannot be opened ({error.strerror})"
    return ParseError(cause)


def _exclude_nested_homes(
    files: list[Path | InputFile], paths: Sequence[Path]
) -> list[Path | InputFile]:
    """Drop the files of other homes, such as ./demo, unless `paths` names them or their home."""
    for metadata_path in [
        file for file in files if isinstance(file, Path) and file.match("raw/home.json")
    ]:
        home_root = metadata_path.parent.parent
        named_paths = [path for path in paths if path.is_relative_to(home_root)]
        files = [
            file
            for file in files
            if isinstance(file, InputFile)
            or not file.is_relative_to(home_root)
            or any(map(file.is_relative_to, named_paths))
        ]
    return files
