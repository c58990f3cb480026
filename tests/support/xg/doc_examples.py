"""Runs the docs' examples of the Python API, MLflow and learner classes, and checks the results.

Each function takes a Python interpreter and a built home with walk-forward scores. It runs in a
subprocess in the home's parent directory, so it also tests an installed wheel. `env` replaces the
environment, for example to drop PYTHONPATH.
"""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TOLERANCE = 1e-6

# Appended to the blocks of docs/python.md, whose variables it reads.
MEASURE_ERRORS = """
import json
import numpy as np

def compute_max_error(actual, expected):
    actual, expected = np.asarray(actual, float), np.asarray(expected, float)
    assert (np.isnan(actual) == np.isnan(expected)).all()
    return float(np.nanmax(np.abs(actual - expected)))

example = champion.input_example
assert champion.metadata.get_input_schema().input_names() == model.input_columns
assert champion.get_raw_model().version == model.version
print(json.dumps({
    "predict": compute_max_error(xg, shots["xg"]),
    "explain": compute_max_error(1 / (1 + np.exp(-terms.sum(axis=1, skipna=False))), shots["xg"]),
    "version": compute_max_error(first_game_xg, first_game["xg"]),
    "champion": compute_max_error(champion_xg, shots["xg"]),
    "input_example": compute_max_error(champion.predict(example), model.predict(example)),
}))
"""


def read_code_blocks(page, heading):
    """Return (language, code) for each fenced block under the Markdown line `heading`."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    section = text[text.index(f"{heading}\n") + len(heading) :]
    if heading.startswith("## "):
        section = section.partition("\n## ")[0]
    return re.findall(r"```(\w+)\n(.*?)```", section, flags=re.DOTALL)


def run_python(python, home, *arguments, env=None):
    """Run `python` with `arguments` on `home`, and return its standard output."""
    result = subprocess.run(
        [python, *arguments],
        cwd=Path(home).parent,
        env=(os.environ if env is None else env) | {"RINKHOUSE_HOME": str(home)},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def run_python_examples(python, home, env=None):
    """Run docs/python.md, assert that both loaders give the published xG, and return the errors."""
    script = "\n".join(code for _, code in read_code_blocks("python.md", "# Python"))
    output = run_python(python, home, "-c", script + MEASURE_ERRORS, env=env)
    errors = json.loads(output.splitlines()[-1])
    assert max(errors.values()) < TOLERANCE, errors
    return errors


def run_learner_examples(python, home, env=None):
    """Follow "Your own learner" in docs/recipes.md, and return the output of each command by name.

    This changes `home`: afterwards the recipe `histogram` serves.
    """
    outputs = {}
    for language, code in read_code_blocks("recipes.md", "## Your own learner"):
        if language == "sh":
            for _, command, *arguments in map(shlex.split, code.splitlines()):
                outputs[command] = run_python(
                    python, home, "-m", "rinkhouse", command, *arguments, env=env
                )
        else:
            path = Path(home) / code.splitlines()[0].removeprefix("# data/")
            path.parent.mkdir(exist_ok=True)
            path.write_text(code, "utf-8")
    assert "histogram is promoted" in outputs["promote"]
    assert "bins" in outputs["compare"]
    return outputs
