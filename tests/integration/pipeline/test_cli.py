"""The command line's help, errors and signals."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from rinkhouse.cli import app
from rinkhouse.cli.help_layout import TaskGroup
from support.harness import run_cli, spawn_cli


def list_commands(group, *path):
    for name, command in group.commands.items():
        is_group = hasattr(command, "commands")
        yield from list_commands(command, *path, name) if is_group else [(*path, name)]


@pytest.mark.parametrize("command", list(list_commands(typer.main.get_command(app))), ids=" ".join)
def test_help_has_an_example(tmp_path, command):
    help_text = run_cli(tmp_path, *command, "--help").stdout
    assert f"rinkhouse {' '.join(command)}" in help_text.partition("Example")[2]


@pytest.mark.parametrize("path", [(), ("files",), ("scorers",)], ids=" ".join)
def test_help_has_whole_summaries_within_80_columns(tmp_path, path):
    help_text = run_cli(tmp_path, *path, "--help", COLUMNS=80).stdout
    group = typer.main.get_command(app)
    for name in path:
        group = group.commands[name]
    assert max(map(len, help_text.splitlines())) <= 80
    for name, command in group.commands.items():
        first_sentence = re.split(r"(?<=\.)\s", command.help)[0]
        # A line may wrap at a hyphen as well as at a space.
        assert "".join(f"{name} {first_sentence}".split()) in "".join(help_text.split())


def test_every_command_is_listed_under_a_task(tmp_path):
    help_text = run_cli(tmp_path, "--help").stdout
    assert re.search(r"^Load data:\n  fetch ", help_text, flags=re.MULTILINE)
    assert "Other:" not in help_text, "add the command to COMMANDS_BY_TASK"


def test_a_command_without_a_task_is_still_listed():
    other_app = typer.Typer(cls=TaskGroup, rich_markup_mode=None)
    for name in ("build", "unlisted"):
        other_app.command(name)(lambda: None)
    assert "Other:\n  unlisted" in CliRunner().invoke(other_app, ["--help"]).output


def test_bash_completes_commands_and_options():
    script = """
        eval "$(rinkhouse --show-completion)"
        complete_words() {
            COMP_WORDS=(rinkhouse "$@") COMP_CWORD=$#
            _rinkhouse_completion rinkhouse
            echo "${COMPREPLY[@]}"
        }
        complete_words eval; complete_words files rem; complete_words build --thr
    """
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = subprocess.check_output(
        ["bash", "-c", script], env=os.environ | {"PATH": search_path}, text=True
    )
    completions = [sorted(line.split()) for line in output.splitlines()]
    assert completions == [["evaluate", "evaluate-winprob"], ["remove"], ["--through"]]


def run_with_xgboost_load_error(home, loader_message):
    """Run `rinkhouse gate` with the dynamic loader failing on XGBoost's library."""
    code = f"""if True:
        import ctypes
        from rinkhouse.cli import main

        class FailingLibrary(ctypes.CDLL):
            def __init__(self, name, *args, **kwargs):
                if "libxgboost" in str(name):
                    raise OSError({loader_message!r})
                super().__init__(name, *args, **kwargs)

        ctypes.CDLL = FailingLibrary
        ctypes.cdll = ctypes.LibraryLoader(FailingLibrary)
        main()
    """
    return subprocess.run(
        [sys.executable, "-c", code, "gate"],
        env=os.environ | {"RINKHOUSE_HOME": str(home)},
        capture_output=True,
        text=True,
    )


def test_a_missing_libomp_is_explained_in_one_line(tmp_path):
    result = run_with_xgboost_load_error(tmp_path, "Library not loaded: @rpath/libomp.dylib")
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "brew install libomp" in line


def test_another_load_error_keeps_its_cause(tmp_path):
    result = run_with_xgboost_load_error(tmp_path, "incompatible architecture")
    assert result.returncode == 1
    assert "incompatible architecture" in result.stderr


def test_version(tmp_path):
    assert re.fullmatch(r"rinkhouse \d+\.\d+\.\d+\n", run_cli(tmp_path, "--version").stdout)


def test_starting_imports_nothing_heavy():
    code = "import sys, rinkhouse.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "numpy", "dbt", "duckdb", "pyarrow", "httpx"} & set(loaded)


def test_sql_prints_columns_or_csv(demo_home):
    sql = "select count(*) as games, 'a,b' as text from dim_game"
    assert run_cli(demo_home, "sql", sql).stdout == "games  text\n  300  a,b\n"
    assert run_cli(demo_home, "sql", sql, "--csv").stdout.split() == ["games,text", '300,"a,b"']


@pytest.mark.parametrize(
    ("sql", "cause"), [("from nowhere", "show tables"), ("drop table dim_game", "read-only")]
)
def test_a_bad_query_is_explained(demo_home, sql, cause):
    result = run_cli(demo_home, "sql", sql, check=False)
    assert result.returncode == 1
    assert cause in result.stderr


def test_an_unbuilt_home_says_what_to_do(tmp_path):
    assert "rinkhouse build" in run_cli(tmp_path, "sql", "select 1", check=False).stderr


def test_a_closed_pipe_is_no_error_to_report(demo_home):
    command = spawn_cli(demo_home, "sql", "from fct_event", "--csv")
    command.stdout.readline()
    command.stdout.close()
    assert command.stderr.read() == ""
    command.wait()


def test_ctrl_c_stops_a_query_without_a_traceback(demo_home):
    command = spawn_cli(demo_home, "sql", "select sum(hash(range)) from range(1000000000000)")
    with pytest.raises(subprocess.TimeoutExpired):
        command.wait(4)
    command.send_signal(signal.SIGINT)
    try:
        assert command.communicate(timeout=30)[1] == ""
    finally:
        command.kill()
    assert command.returncode == -signal.SIGINT


def test_names_are_printed_in_any_locale(demo_home):
    command = spawn_cli(demo_home, "sql", "select chr(233) as e", PYTHONIOENCODING="ascii")
    assert command.communicate() == ("e\né\n", "")
