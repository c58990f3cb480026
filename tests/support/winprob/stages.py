"""The seed `winprob_stage`, for tests that fit rates without a warehouse."""

import pandas as pd

from support.harness import ROOT

STAGES = pd.read_csv(ROOT / "seeds" / "winprob" / "winprob_stage.csv")
