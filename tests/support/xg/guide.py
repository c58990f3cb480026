"""Follows docs/extending.md: writes each file that it shows, and runs each command."""

import re
import shlex
from dataclasses import dataclass, field

from support.harness import ROOT, query_frame
from support.xg.scores import SCORES

# A block that shows a file follows a paragraph with only the file's path.
CODE_BLOCK_PATTERN = re.compile(r"(?:^`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.M)


@dataclass
class GuideResults:
    """Results by the first two words of each command, such as `rinkhouse train`."""

    outputs: dict = field(default_factory=dict)
    scores: dict = field(default_factory=dict)
    """The published fct_shot_xg after the command."""


def follow_guide(project, home, run_command):
    """Follow the guide in the directory `project`, and return its GuideResults.

    `home` is a built demo. `run_command(arguments)` runs a list such as `["dbt", "build"]` in
    `project` on `home`, fails unless it exits with 0, and returns its standard output.
    """
    results = GuideResults()
    guide = (ROOT / "docs/extending.md").read_text("utf-8")
    for path, language, block in CODE_BLOCK_PATTERN.findall(guide):
        if path:
            (project / path).write_text(block, "utf-8")
            continue
        assert language == "sh", f"a {language} block of the guide has no path"
        for arguments in map(shlex.split, block.splitlines()):
            command = " ".join(arguments[:2])
            results.outputs[command] = run_command(arguments)
            results.scores[command] = query_frame(home, SCORES)
    return results
