"""Custom expectations. The suites refer to them by their class names in snake case."""

from typing import Any, ClassVar, Union

import pandas as pd
from great_expectations.core.suite_parameters import SuiteParameterDict
from great_expectations.execution_engine import PandasExecutionEngine
from great_expectations.expectations.expectation import BatchExpectation
from great_expectations.expectations.metrics.metric_provider import metric_value
from great_expectations.expectations.metrics.table_metric_provider import TableMetricProvider

from rinkhouse.gates import leakage_checks, sensitivity

# Great Expectations reads these with pydantic 1, which needs the Union spelling.
ColumnNames = Union[list[str], SuiteParameterDict]  # noqa: UP007
Threshold = Union[float, SuiteParameterDict]  # noqa: UP007


class DataFrameMetric(TableMetricProvider):
    metric_name = "table.whole_frame"

    @metric_value(engine=PandasExecutionEngine)
    def _pandas(cls, execution_engine: Any, metric_domain_kwargs: Any, **_: Any) -> pd.DataFrame:
        return execution_engine.get_domain_records(metric_domain_kwargs)


class _FrameExpectation(BatchExpectation):
    metric_dependencies: ClassVar[tuple[str, ...]] = ("table.whole_frame",)

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        raise NotImplementedError

    def _validate(self, metrics: dict[str, Any], *_: Any, **__: Any) -> dict[str, Any]:
        failures, summary = self._check_frame(metrics["table.whole_frame"])
        evidence = "; ".join(failures) or summary
        return {"success": not failures, "result": {"details": {"evidence": evidence}}}


class ExpectMissingValuesToNotPredictOutcome(_FrameExpectation):
    """No feature's nulls or sentinel values predict the outcome."""

    outcome: str
    features: ColumnNames
    max_odds_ratio: Threshold = 4.0

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        return leakage_checks.check_informative_missingness(
            frame[self.features], frame[self.outcome], self.max_odds_ratio
        )


class ExpectNoValueToSettleOutcome(_FrameExpectation):
    """No single feature value has an outcome rate outside `min_rate` to `max_rate`."""

    outcome: str
    features: ColumnNames
    min_rate: Threshold
    max_rate: Threshold

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        features, outcome = frame[self.features], frame[self.outcome]
        return leakage_checks.check_deterministic_values(
            features, outcome, self.min_rate, self.max_rate
        )


class ExpectNoFeatureToPredictOutcomeAlone(_FrameExpectation):
    """No single feature exceeds `max_auc` or `max_correlation` with the outcome."""

    outcome: str
    features: ColumnNames
    max_auc: Threshold
    max_correlation: Threshold

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        features, outcome = frame[self.features], frame[self.outcome]
        return leakage_checks.check_univariate_leakage(
            features, outcome, self.max_auc, self.max_correlation
        )


class ExpectHeldOutAucToBePlausible(_FrameExpectation):
    """The AUC of held-out predictions is at most `max_auc`, plus sampling error."""

    outcome: str
    prediction: str
    max_auc: Threshold

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        return leakage_checks.check_holdout_auc(
            frame[self.prediction], frame[self.outcome], self.max_auc
        )


class ExpectTotalToBeUnchanged(_FrameExpectation):
    """The totals of two columns agree within a relative limit, plus sampling error."""

    before: str
    after: str
    max_relative_change: Threshold
    standard_errors: Threshold

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        return sensitivity.check_relative_change(
            frame[self.before], frame[self.after], self.max_relative_change, self.standard_errors
        )


class ExpectColumnsToHaveRoles(_FrameExpectation):
    """Each column is marked key, feature or outcome, and a model reads features alone.

    The frame has a row for each column of the table: `name`, `role` and `is_used`.
    """

    def _check_frame(self, frame: pd.DataFrame) -> leakage_checks.CheckResult:
        is_marked = frame["role"].isin(["key", "feature", "outcome"])
        misused = frame[is_marked & frame["is_used"] & (frame["role"] != "feature")]
        failures = [
            f"{name} is not marked key, feature or outcome in its YAML (config.meta.role)"
            for name in frame.loc[~is_marked, "name"]
        ] + [
            f"{column.name} is marked {column.role}, and is used as a feature"
            for column in misused.itertuples()
        ]
        return failures, f"all {len(frame)} columns are marked"
