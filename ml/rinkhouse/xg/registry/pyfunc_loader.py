"""MLflow's entry point to a registered model. Each MLmodel file stores this module's name."""

from pathlib import Path
from typing import Any

import pandas as pd

from rinkhouse.stats.metrics import FloatArray
from rinkhouse.xg.model import XgModel
from rinkhouse.xg.serving_model import ServingModel


class PyfuncModel:
    def __init__(self, model: ServingModel) -> None:
        self._model = model

    def predict(self, shots: pd.DataFrame, params: dict[str, Any] | None = None) -> FloatArray:
        """Return the xG of each row of `shots`. MLflow passes `params`, and the model has none."""
        return self._model.predict(shots).to_numpy()

    def get_raw_model(self) -> ServingModel:
        return self._model


def _load_pyfunc(data_path: str) -> PyfuncModel:
    """Load the model file `data_path`. MLflow calls this function by name."""
    return PyfuncModel(ServingModel(XgModel.from_bytes(Path(data_path).read_bytes())))
