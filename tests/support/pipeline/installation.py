"""rinkhouse installed from a wheel, in a clean environment outside the checkout."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from support.harness import ROOT

UV = Path(sys.executable).with_name("uv")
CLEAN_ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "RINKHOUSE_HOME")
}


def run_command(directory, *command, **variables):
    """Run `command` in `directory` without the checkout on the path, and return its output."""
    result = subprocess.run(
        command, cwd=directory, env=CLEAN_ENVIRONMENT | variables, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr
    return result.stdout


@dataclass(frozen=True)
class Installation:
    environment_directory: Path

    @property
    def python(self):
        return self.environment_directory / "bin/python"

    @property
    def package_directory(self):
        return next(self.environment_directory.glob("lib/*/site-packages/rinkhouse"))

    def run_program(self, directory, program, *arguments, **variables):
        path = self.environment_directory / "bin" / program
        return run_command(directory, path, *arguments, **variables)

    def read_modification_times(self):
        """Return the time of each installed file of the package, by relative path."""
        return {
            path.relative_to(self.package_directory): path.stat().st_mtime_ns
            for path in self.package_directory.rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }


def install_package(directory, *arguments):
    run_command(directory, UV, "venv", "--python", sys.executable, "env")
    run_command(
        directory, UV, "pip", "install", "--compile-bytecode", "--python", "env", *arguments
    )
    return Installation(directory / "env")


def install_wheel(directory):
    run_command(directory, UV, "build", "--wheel", "--out-dir", directory, ROOT)
    install_package(directory, next(directory.glob("*.whl")))
