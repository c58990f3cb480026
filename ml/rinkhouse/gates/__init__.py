"""Great Expectations suites that a table must pass before anything is fitted on it."""

from typing import Any

import pandas as pd

from rinkhouse.core import fit_store
from rinkhouse.core.errors import GateFailedError
from rinkhouse.core.fingerprint import compute_fingerprint
from rinkhouse.core.home import Home

DEFAULT_ADVICE = (
    "Nothing was fitted on it or published. Fix the dbt model or the data, then rerun the command."
)


def enforce_suite(
    home: Home,
    suite: str,
    frame: pd.DataFrame,
    subject: str,
    advice: str = DEFAULT_ADVICE,
    **parameters: Any,
) -> None:
    """Record the result of `expectations/<suite>.json` on `frame`, and raise if it fails.

    `subject` names the frame in the stored result and in the GateFailedError, whose message ends
    with `advice`. `parameters` supply the `$PARAMETER` values of the suite.
    """
    # Imported here because Great Expectations takes seconds to load.
    from rinkhouse.gates.suites import run_suite

    results = pd.DataFrame(run_suite(suite, frame, parameters))
    gate_results = results.assign(
        position=results.index + 1,
        suite=suite,
        subject=subject,
        row_count=len(frame),
        checked_at=pd.Timestamp.now("UTC").tz_localize(None),
    )
    fit_store.write_partition(
        home, "gate_result", gate_results, partition=f"{suite}-{compute_fingerprint(subject)}"
    )
    failed = results[~results["passed"]]
    if len(failed):
        reasons = "".join(f"\n  - {evidence}" for evidence in failed["evidence"])
        raise GateFailedError(f"The gate {suite} refused {subject}:{reasons}\n{advice}")
