"""The report's dbt exposure matches its queries."""

import yaml

from rinkhouse.report.datasets import QUERY_DIRECTORY, read_queries
from support.harness import ROOT


def test_exposure_lists_every_queried_table():
    properties = yaml.safe_load((ROOT / "models/marts/report/_report.yml").read_text())
    (exposure,) = properties["exposures"]
    queried_refs = {
        f"ref('{table}')"
        for path in QUERY_DIRECTORY.iterdir()
        for query in read_queries(path.stem).values()
        for table in query.tables
    }
    assert set(exposure["depends_on"]) == queried_refs
