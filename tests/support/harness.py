"""Running rinkhouse from tests through the command line, plain dbt, and SQL."""

import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import duckdb
import pytest

from rinkhouse.cli import main
from support.dbt_shortcuts import skip_repeated_dbt_work

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared" / "data"

needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="../shared/data is absent")


def run_cli(home, *args, check=True, unit_tests=False, **env):
    """Run a command in this process, which saves importing dbt and XGBoost each time.

    dbt's unit tests run only if `unit_tests` is true, as it is for the demo.
    """
    argv = ["rinkhouse", *map(str, args)]
    variables = {name: str(value) for name, value in {"RINKHOUSE_HOME": home, **env}.items()}
    stdout, stderr = io.StringIO(), io.StringIO()
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch.object(sys, "argv", argv),
        skip_repeated_dbt_work(unit_tests),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as exit_info,
    ):
        main()
    result = subprocess.CompletedProcess(
        argv, exit_info.value.code, stdout.getvalue(), stderr.getvalue()
    )
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def spawn_cli(home, *args, **env):
    """Start a command in a process of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "rinkhouse", *map(str, args)],
        env=os.environ | {name: str(v) for name, v in {"RINKHOUSE_HOME": home, **env}.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs ignore SIGINT, and a child process would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def run_dbt(home, *args, project=ROOT, check=True):
    """Run plain dbt from the project's root."""
    target_directory = f"{home}-dbt"
    result = subprocess.run(
        [Path(sys.executable).with_name("dbt"), *args],
        cwd=project,
        env=os.environ
        | {
            "RINKHOUSE_HOME": str(home),
            "DBT_TARGET_PATH": target_directory,
            "DBT_LOG_PATH": target_directory,
        },
        capture_output=True,
        text=True,
    )
    assert not check or result.returncode == 0, result.stdout[-6000:] + result.stderr
    return result


def query_frame(home, sql, database="marts.duckdb"):
    with duckdb.connect(Path(home) / database, read_only=True) as connection:
        return connection.execute(sql).df()


def query_scalar(home, sql, database="marts.duckdb"):
    return query_frame(home, sql, database).iloc[0, 0]


def copy_project(directory):
    """Copy the dbt project for editing. Pass the result to `run_cli` as DBT_PROJECT_DIR."""
    for name in ("models", "macros", "seeds", "expectations", "recipes", "tests/dbt"):
        shutil.copytree(ROOT / name, directory / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, directory)
    return directory
