"""Fits each season's rates on earlier seasons, and rescores the stale month partitions."""

from itertools import groupby

import pandas as pd

from rinkhouse.core import fit_store
from rinkhouse.core.console import show_progress
from rinkhouse.core.home import Home
from rinkhouse.gates import enforce_suite
from rinkhouse.warehouse.session import BuildSession
from rinkhouse.winprob import scoring
from rinkhouse.winprob.dataset import MonthPartition, WinProbabilityDataset
from rinkhouse.winprob.markov_chain import MarkovChain
from rinkhouse.winprob.method import METHOD
from rinkhouse.winprob.rates import PREGAME_FEATURES, PRIOR_WEIGHTS, Rates, fit_rates

RATES_TABLE = "winprob_rates"
SCORE_TABLES = ("winprob_event", "winprob_pull", "winprob_minute")
TERMS_BY_MODEL = {"default": list(PRIOR_WEIGHTS), "score-clock": ["home"]}


def refit_stale_partitions(session: BuildSession) -> None:
    """Refit and rescore every partition in the home of `session` whose fingerprint changed."""
    home, dataset = session.home, WinProbabilityDataset(session.connection)
    partitions, stages = dataset.list_partitions(), dataset.read_stages()
    for table in SCORE_TABLES:
        # A partition disappears when its last unplayed game is played or a game changes month.
        fit_store.prune_partitions(home, table, {partition.name for partition in partitions})
    rates_fingerprints = {
        season: METHOD.compute_fingerprint(
            stages, dataset.get_overtime_skaters(season), training_data_hash
        )
        for season, training_data_hash in {(p.season, p.training_data_hash) for p in partitions}
    }
    score_fingerprints = {
        partition: METHOD.compute_fingerprint(
            rates_fingerprints[partition.season], partition.scoring_data_hash
        )
        for partition in partitions
    }
    stale_partitions = [
        partition
        for partition, fingerprint in score_fingerprints.items()
        if not all(
            fit_store.is_current(home, table, fingerprint, partition.name) for table in SCORE_TABLES
        )
    ]
    with show_progress("Win probability", len(stale_partitions)) as advance:
        for season, group in groupby(stale_partitions, key=lambda partition: partition.season):
            season_partitions = list(group)
            rates = _load_or_fit_rates(home, dataset, season, rates_fingerprints[season])
            chain, baseline = MarkovChain(rates["default"]), MarkovChain(rates["score-clock"])
            starts = _read_validated_starts(home, dataset, season_partitions)
            for partition in season_partitions:
                frames = (
                    scoring.score_events(chain, dataset.read_events(partition)),
                    scoring.score_pulls(chain, dataset.read_trailing_intervals(partition)),
                    scoring.score_minutes(chain, baseline, dataset.read_minutes(partition), starts),
                )
                for table, frame in zip(SCORE_TABLES, frames, strict=True):
                    fit_store.write_partition(
                        home, table, frame, partition.name, score_fingerprints[partition]
                    )
                advance(1)


def _read_validated_starts(
    home: Home, dataset: WinProbabilityDataset, partitions: list[MonthPartition]
) -> pd.DataFrame:
    """Return the goalie starts that one season's `partitions` need, after their gate passes."""
    starts = dataset.read_goalie_starts(
        min(partition.first_date for partition in partitions),
        max(partition.last_date for partition in partitions),
    )
    if len(starts):
        subject = f"the save-rate priors of {partitions[0].season}"
        enforce_suite(home, "winprob_starts", starts, subject)
    return starts


def _load_or_fit_rates(
    home: Home, dataset: WinProbabilityDataset, season: int, fingerprint: str
) -> dict[str, Rates]:
    """Return the rates of `season` by model, refitting unless stored with `fingerprint`."""
    if not fit_store.is_current(home, RATES_TABLE, fingerprint, str(season)):
        games, exposure = dataset.read_training_data(season)
        if len(games):
            subject = f"win probability for {season}"
            enforce_suite(home, "winprob_games", games, subject, features=PREGAME_FEATURES)
        stages, overtime_skaters = dataset.read_stages(), dataset.get_overtime_skaters(season)
        serialized_rates = [
            fit_rates(exposure, stages, terms, overtime_skaters).to_json()
            for terms in TERMS_BY_MODEL.values()
        ]
        frame = pd.DataFrame(
            {"season": season, "model": list(TERMS_BY_MODEL), "rates": serialized_rates}
        )
        fit_store.write_partition(home, RATES_TABLE, frame, str(season), fingerprint)
    stored = fit_store.read_table(home, RATES_TABLE, str(season))
    return {row.model: Rates.from_json(row.rates) for row in stored.itertuples()}
