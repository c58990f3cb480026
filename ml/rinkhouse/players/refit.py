"""Gates and refits each pool of seasons whose fingerprint differs from its stored fits'."""

import gc
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

import pandas as pd

from rinkhouse.core import fit_store
from rinkhouse.core.console import show_progress
from rinkhouse.core.home import Home
from rinkhouse.gates import enforce_suite
from rinkhouse.players import dataset, penalty_rates, rapm, rapm_cache, skill
from rinkhouse.players.covariates import Covariates
from rinkhouse.players.method import METHOD

# A pool is current only if its partition of every table is, so an interrupted refit is repeated.
OUTPUT_TABLES = (
    "rapm_rating",
    "rapm_reliability",
    "penalty_rating",
    "skill_rating",
    "skill_evidence",
)

FramesByTable = dict[str, pd.DataFrame]


def refit_stale_pools(home: Home, connection: dataset.Connection) -> None:
    """Update the fits in `home` from the warehouse `connection`, and prune removed seasons."""
    release = dataset.read_serving_release(connection)
    pools = dataset.read_season_pools(connection)
    stint_hashes, shot_hashes, covariate_hashes = (
        dataset.compute_season_fingerprints(connection, table)
        for table in ("int_rapm_design", "int_skill_design", "int_skater_covariate")
    )
    fingerprints = {
        season: METHOD.compute_fingerprint(
            release,
            covariate_hashes.get(season),
            [(member, stint_hashes.get(member), shot_hashes.get(member)) for member in members],
        )
        for season, members in pools.items()
    }
    stale_seasons = [
        season
        for season, fingerprint in fingerprints.items()
        if not all(
            fit_store.is_current(home, table, fingerprint, str(season)) for table in OUTPUT_TABLES
        )
    ]
    with show_progress("Rating players", len(stale_seasons)) as advance:
        for season in stale_seasons:
            member_hashes = {
                member: stint_hashes[member] for member in pools[season] if member in stint_hashes
            }
            outputs = _fit_pool(
                home,
                connection,
                season,
                stint_fingerprints=member_hashes if season in stint_hashes else {},
                shot_seasons=pools[season] if season in shot_hashes else [],
            )
            for table in OUTPUT_TABLES:
                rows = outputs.get(table, pd.DataFrame()).assign(season=season, xg_release=release)
                fit_store.write_partition(home, table, rows, str(season), fingerprints[season])
            # Great Expectations holds validated frames in reference cycles, about 400 MB a season.
            gc.collect()
            advance(1)
    for table in OUTPUT_TABLES:
        fit_store.prune_partitions(home, table, set(map(str, pools)))


def _fit_pool(
    home: Home,
    connection: dataset.Connection,
    season: int,
    stint_fingerprints: Mapping[int, int],
    shot_seasons: Sequence[int],
) -> FramesByTable:
    """Run the gates, then fit the skill model and each strength's RAPM concurrently.

    RAPM is skipped if `stint_fingerprints` is empty, and the skill model if `shot_seasons` is.
    """
    skaters = dataset.read_traits(connection, season)
    if len(skaters):
        enforce_suite(home, "skater_traits", skaters, f"the skaters of {season}")
    outputs: FramesByTable = {}
    with ThreadPoolExecutor(2) as executor:
        if shot_seasons:
            shots = dataset.read_shots(connection, shot_seasons)
            scalar_columns = shots.drop(columns=["supporter_ids", "defender_ids"])
            enforce_suite(home, "skill_design", scalar_columns, f"the shots pooled for {season}")
            skill_future = executor.submit(_fit_skill_model, shots, Covariates(skaters))
        if stint_fingerprints:
            read_stints = partial(dataset.read_stints, connection)
            statistics = rapm_cache.load_pool_statistics(home, read_stints, stint_fingerprints)
            outputs |= _fit_skater_ratings(executor, statistics, Covariates(skaters))
        if shot_seasons:
            outputs |= skill_future.result()
    return outputs


def _fit_skater_ratings(
    executor: Executor, seasons: Sequence[rapm_cache.StatisticsByStrength], covariates: Covariates
) -> FramesByTable:
    futures = {
        strength: executor.submit(rapm.fit_rapm, half_seasons, covariates, min_minutes)
        for strength, min_minutes in rapm.MIN_MINUTES_BY_STRENGTH.items()
        if (half_seasons := [half for season in seasons for half in season.get(strength, [])])
    }
    rating_frames, reliability_frames = [], []
    for strength, future in futures.items():
        ratings, reliability = future.result()
        rating_frames.append(ratings.assign(strength=strength, seasons_pooled=len(seasons)))
        reliability_frames.append(reliability.assign(strength=strength))
    return {
        "rapm_rating": pd.concat(rating_frames),
        "rapm_reliability": pd.concat(reliability_frames),
        "penalty_rating": penalty_rates.fit_penalty_rates(covariates.get_sample("all")),
    }


def _fit_skill_model(shots: pd.DataFrame, covariates: Covariates) -> FramesByTable:
    model = skill.SkillModel(shots, covariates)
    return {
        "skill_rating": model.fit_ratings().assign(seasons_pooled=shots["season"].nunique()),
        "skill_evidence": model.validate_components(),
    }
