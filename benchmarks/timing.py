"""Timing commands, each in a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float = 0

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.seconds + other.seconds, max(self.megabytes, other.megabytes))

    def __str__(self) -> str:
        text = f"{self.seconds:.{0 if self.seconds >= 20 else 1 if self.seconds >= 2 else 2}f} s"
        return f"{text}, {self.megabytes:,.0f} MB" if self.megabytes else text


def time_command(home: Path, *command: object, **env: str) -> Timing:
    """Measure wall time and peak memory. A command that fails stops the benchmark."""
    target_directory = str(home / ".cache" / "plain-dbt")
    env |= {
        "RINKHOUSE_HOME": str(home),
        "DBT_TARGET_PATH": target_directory,
        "DBT_LOG_PATH": target_directory,
    }
    with tempfile.TemporaryFile() as output:
        start_time = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), cwd=ROOT, env=os.environ | env, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start_time
        if status:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read()[-3000:].decode(errors='replace')}")
    return Timing(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def time_cli(home: Path, *arguments: object, **env: str) -> Timing:
    return time_command(home, BIN / "rinkhouse", *arguments, **env)
