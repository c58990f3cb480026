"""The Makefile's selection of a supported interpreter."""

import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.harness import ROOT

script = SimpleNamespace(**runpy.run_path(str(ROOT / "scripts/create_venv.py")))

FUTURE_MINOR_VERSIONS = range(97, 100)


def write_executable(path, command):
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)


@pytest.fixture
def bin_directory(tmp_path, monkeypatch):
    """The only directory on the PATH. It has uv, which may not download."""
    (tmp_path / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    return tmp_path


def test_a_supported_running_interpreter_is_selected():
    assert script.select_python(script.read_minor_versions()) == sys.executable


def test_the_newest_working_interpreter_on_the_path_is_selected(bin_directory):
    write_executable(bin_directory / "python3.100", "echo 100")
    write_executable(bin_directory / "python3.99", "exit 127")  # An inactive pyenv shim.
    write_executable(bin_directory / "python3.98", "echo 98")
    write_executable(bin_directory / "python3.97", "echo 97")
    assert script.select_python(FUTURE_MINOR_VERSIONS) == "python3.98"


def test_uv_provides_an_interpreter_that_outlives_the_search(bin_directory):
    (bin_directory / "python").symlink_to(Path(sys.executable).resolve())
    minor = sys.version_info.minor
    python = script.find_python_with_uv(range(minor, minor + 1))
    assert subprocess.check_output([python, "-V"], text=True).startswith(f"Python 3.{minor}.")


def test_without_an_interpreter_the_message_names_the_versions(bin_directory):
    with pytest.raises(SystemExit, match=r"needs Python 3\.97 to 3\.99"):
        script.select_python(FUTURE_MINOR_VERSIONS)
