"""Create a virtual environment with a supported Python and uv: create_venv.py DIRECTORY.

The Makefile runs this with any `python3`, so it uses only the standard library of Python 3.8.
"""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PYPROJECT_PATH = Path(__file__).resolve().parents[1] / "pyproject.toml"


def read_minor_versions() -> range:
    """Return the minor versions of Python 3 that `requires-python` allows."""
    pattern = r'requires-python = ">=3\.(\d+),<3\.(\d+)"'
    [(start, stop)] = re.findall(pattern, PYPROJECT_PATH.read_text(encoding="utf-8"))
    return range(int(start), int(stop))


def is_supported(python: str | Path, minor_versions: range) -> bool:
    """Return whether `python` runs, has one of `minor_versions`, and can install pip."""
    if not shutil.which(str(python)):
        return False
    code = "import ensurepip, sys; print(sys.version_info[1])"
    result = subprocess.run([python, "-c", code], capture_output=True, text=True)
    return result.stdout.strip() in map(str, minor_versions)


def install_uv(directory: Path) -> Path:
    """Install uv in the virtual environment at `directory`, and return its path."""
    python, uv = directory / "bin/python", directory / "bin/uv"
    if not uv.exists():
        # An environment that `uv sync` created has no pip.
        if not (directory / "bin/pip3").exists():
            subprocess.run([python, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "uv"], check=True)
    return uv


def find_python_with_uv(minor_versions: range) -> Path:
    """Return an interpreter that uv finds or downloads. Without uv, use a temporary copy of it."""
    with tempfile.TemporaryDirectory() as temp_directory:
        bootstrap, probe = Path(temp_directory, "bootstrap"), Path(temp_directory, "probe")
        uv: str | Path | None = shutil.which("uv")
        if not uv:
            subprocess.run([sys.executable, "-m", "venv", bootstrap], check=True)
            uv = install_uv(bootstrap)
        request = f">=3.{minor_versions.start},<3.{minor_versions.stop}"
        subprocess.run(
            [uv, "venv", "--quiet", "--no-project", "--python", request, probe], check=True
        )
        return (probe / "bin/python").resolve()


def select_python(minor_versions: range) -> str | Path:
    """Return this interpreter if it is supported, else the newest on the PATH, else uv's."""
    for python in (sys.executable, *(f"python3.{minor}" for minor in reversed(minor_versions))):
        if is_supported(python, minor_versions):
            return python
    try:
        return find_python_with_uv(minor_versions)
    except subprocess.CalledProcessError:
        oldest, newest = f"3.{minor_versions[0]}", f"3.{minor_versions[-1]}"
        sys.exit(
            f"rinkhouse needs Python {oldest} to {newest}, with its venv module. The "
            "PATH has none, and uv could not provide one.\n"
            f"Install one, for example with `brew install python@{newest}` or "
            f"`apt install python{newest}-venv`, or run `make PYTHON=/path/to/python`."
        )


def create_environment(directory: Path) -> None:
    """Keep the environment at `directory` if its Python is supported, or else replace it."""
    minor_versions = read_minor_versions()
    if not is_supported(directory / "bin/python", minor_versions):
        python = select_python(minor_versions)
        print(f"Creating {directory} with {python}", file=sys.stderr)
        clear_option = ["--clear"] if (directory / "pyvenv.cfg").exists() else []
        subprocess.run([python, "-m", "venv", *clear_option, directory], check=True)
    install_uv(directory)


if __name__ == "__main__":
    try:
        create_environment(Path(sys.argv[1]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"`{' '.join(map(str, error.cmd))}` exited with status {error.returncode}.")
