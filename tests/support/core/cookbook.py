"""The examples in docs/cookbook.md."""

import re

from support.harness import ROOT

COOKBOOK = (ROOT / "docs/cookbook.md").read_text()
QUERIES_BY_TITLE = dict(re.findall(r"### (.*?)\n.*?```sql\n(.*?)```", COOKBOOK, flags=re.DOTALL))
