"""The docs list every data quality fault, and their relative links resolve."""

import re

import pandas as pd

from support.harness import ROOT


def test_warehouse_page_lists_every_fault():
    page = (ROOT / "docs/warehouse.md").read_text()
    faults = pd.read_csv(ROOT / "seeds/hockey/data_quality_issue_type.csv")["fault"]
    assert [fault for fault in faults if f"`{fault}`" not in page] == []


def test_every_relative_link_resolves():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), flags=re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings
                ]
