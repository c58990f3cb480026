"""Refitting the soccer forecasts and their backtest when the fingerprint changes."""

import pandas as pd

from rinkhouse.core import fit_store
from rinkhouse.core.console import show_progress
from rinkhouse.core.home import Home
from rinkhouse.gates import enforce_suite
from rinkhouse.soccer import backtest, players
from rinkhouse.soccer.dataset import TournamentInputs, load_backtest_labels, load_tournaments
from rinkhouse.soccer.method import METHOD
from rinkhouse.soccer.tournament_forecast import Forecast, collect_residuals, forecast_from_cutoff
from rinkhouse.warehouse.session import BuildSession

FORECAST_TABLES = ("soccer_forecast", "soccer_match_forecast", "soccer_team_run")
BACKTEST_TABLES = ("soccer_backtest", "soccer_calibration", "soccer_source_difference")
KEY_COLUMNS = ["edition", "cutoff", "team_key", "player_key", "position", "latest_input_date"]
OUTPUT_COLUMNS = [
    *("source", "player_key", "start_prob", "start_prob_source", "is_stand_in"),
    *("availability", "expected_minutes", "expected_goals", "p_score"),
]


def refit_tournaments(session: BuildSession) -> None:
    """Write the `soccer_fits` tables, unless all were written with the current fingerprint."""
    home = session.home
    tournaments = load_tournaments(session.connection)
    labels = load_backtest_labels(session.connection)
    inputs = [value for tournament in tournaments for value in vars(tournament).values()]
    fingerprint = METHOD.compute_fingerprint(labels, *inputs)
    expected_tables = FORECAST_TABLES if labels.empty else FORECAST_TABLES + BACKTEST_TABLES
    if all(fit_store.is_current(home, table, fingerprint) for table in expected_tables):
        return
    tables = _fit_tables(home, tournaments, labels) if tournaments else {}
    # Prune first, so that an interrupted run cannot leave obsolete tables beside current ones.
    for table in {*FORECAST_TABLES, *BACKTEST_TABLES} - tables.keys():
        fit_store.prune_partitions(home, table, ())
    for table, frame in tables.items():
        fit_store.write_partition(home, table, frame, fingerprint=fingerprint)


def _fit_tables(
    home: Home, tournaments: list[TournamentInputs], labels: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    forecasts: list[Forecast] = []
    with show_progress("Soccer forecasts", len(tournaments)) as advance:
        for tournament in tournaments:
            residuals = collect_residuals(forecasts, tournament.cutoff)
            _check_gates(home, tournament, residuals)
            forecasts.append(forecast_from_cutoff(tournament, residuals))
            advance(1)
    player_rows = pd.concat(forecast.players for forecast in forecasts)
    match_rows = pd.concat(forecast.matches for forecast in forecasts)
    tables = {
        "soccer_forecast": player_rows.loc[
            player_rows["purpose"] == "forecast", [*OUTPUT_COLUMNS, "expected_matches"]
        ],
        "soccer_match_forecast": match_rows.loc[
            match_rows["purpose"] == "forecast", [*OUTPUT_COLUMNS, "date", "opponent_key"]
        ],
        "soccer_team_run": pd.concat(forecast.teams for forecast in forecasts),
    }
    labelled_rows = backtest.attach_labels(player_rows, match_rows, labels)
    if len(labelled_rows):
        baseline_rows = backtest.compute_position_baseline(labelled_rows)
        tables |= backtest.evaluate_forecasts(pd.concat([labelled_rows, baseline_rows]))
    return tables


def _check_gates(home: Home, tournament: TournamentInputs, residuals: pd.DataFrame) -> None:
    """Raise if an input is dated on or after the cutoff, or a feature column is undeclared."""
    training_dates = [*tournament.training_rows["date"].unique(), *residuals["date"].unique()]
    input_dates = pd.DataFrame(
        {
            "result_date": pd.Series(tournament.team_history["date"].unique()),
            "feature_date": tournament.player_features["latest_input_date"],
            "training_date": pd.Series(training_dates),
        }
    )
    subject = f"the forecast of {tournament.name}"
    enforce_suite(home, "soccer_cutoff", input_dates.assign(cutoff=tournament.cutoff), subject)
    columns = [*KEY_COLUMNS, *players.FEATURES, "squad_caps_over_field"]
    enforce_suite(home, "soccer_features", tournament.player_features, subject, columns=columns)
