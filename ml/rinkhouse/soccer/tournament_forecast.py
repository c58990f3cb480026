"""One tournament's forecast, from data dated before its first day."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from rinkhouse.soccer import forecast, players, strength
from rinkhouse.soccer.dataset import TournamentInputs
from rinkhouse.soccer.tournament_simulation import simulate_tournament

RESIDUAL_COLUMNS = ["date", "goals", "team_goals", "caps_lead"]


@dataclass(frozen=True)
class Forecast:
    players: pd.DataFrame
    """One row per purpose, start-probability source and player."""
    matches: pd.DataFrame
    """One row per purpose, start-probability source, player and match."""
    teams: pd.DataFrame
    """One row per team, with its simulated progress."""
    residuals: pd.DataFrame
    """Actual `goals` and predicted `team_goals` per team and played match."""


def collect_residuals(forecasts: Sequence[Forecast], cutoff: pd.Timestamp) -> pd.DataFrame:
    """Return the residual rows of `forecasts` that are dated before `cutoff`."""
    frames = [earlier.residuals[earlier.residuals["date"] < cutoff] for earlier in forecasts]
    return pd.concat(frames) if frames else pd.DataFrame(columns=RESIDUAL_COLUMNS)


def forecast_from_cutoff(inputs: TournamentInputs, earlier_residuals: pd.DataFrame) -> Forecast:
    """Fit team strength and player rates on `inputs`, and simulate the tournament.

    `earlier_residuals`, from `collect_residuals`, trains the squad-experience adjustment.
    """
    unadjusted_model = strength.fit_strength(inputs.team_history)
    residuals = inputs.fixtures.assign(team_goals=unadjusted_model.predict_goals(inputs.fixtures))
    squad_caps = inputs.player_features.groupby("team_key")["squad_caps_over_field"].first()
    model = strength.adjust_for_squad_experience(unadjusted_model, squad_caps, earlier_residuals)

    fixtures = inputs.fixtures.drop(columns=["goals", "caps_lead"])
    fixtures["team_goals"] = model.predict_goals(fixtures)
    group_fixtures = fixtures[fixtures["is_group_match"]]
    simulation = simulate_tournament(
        group_fixtures,
        model,
        inputs.knockout_team_count,
        inputs.has_bronze_match,
        inputs.is_head_to_head_first,
    )
    group_goals = group_fixtures.groupby("team_key")["team_goals"].sum()
    knockout_goals = (simulation.teams["expected_goals"] - group_goals).clip(lower=0)

    estimates = players.estimate_players(inputs.player_features, inputs.training_rows)
    player_matches = inputs.start_sources.merge(estimates).merge(fixtures, how="left")
    # Rows of the stage `all_knockouts` have no fixture, and take the simulated knockout goals.
    player_matches["team_goals"] = player_matches["team_goals"].fillna(
        player_matches["team_key"].map(knockout_goals)
    )
    penalty_share, own_goal_share = strength.estimate_goal_type_shares(inputs.team_history)
    matches = forecast.forecast_matches(player_matches, penalty_share, own_goal_share)
    return Forecast(
        players=forecast.forecast_tournament(matches, simulation),
        matches=matches[matches["stage"] != "all_knockouts"],
        teams=simulation.teams.reset_index().assign(edition=inputs.edition),
        residuals=residuals[RESIDUAL_COLUMNS].dropna(),
    )
