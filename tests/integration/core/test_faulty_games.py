"""A corrupted game never fails the build, and mart_data_quality reports its fault."""

import json

import pytest

from support.core.faults import FAULTS, UNUSED_SKATER_ID, find_five_on_five_shot, get_shots
from support.harness import query_frame, query_scalar

pytestmark = pytest.mark.xdist_group("corrupted_league")


@pytest.fixture(scope="module")
def home(corrupted_league):
    return corrupted_league / "home"


@pytest.fixture(scope="module")
def games(corrupted_league):
    game_paths = sorted(corrupted_league.glob("league/*/play-by-play/*.json"))
    return [json.loads(path.read_bytes()) for path in game_paths]


def get_faults(home, game):
    return set(query_frame(home, f"from mart_data_quality where game_id = {game['id']}")["fault"])


def get_game_id_with_fault(games, fault):
    return games[[name for name, _ in FAULTS].index(fault) - len(FAULTS)]["id"]


@pytest.mark.parametrize("index", range(len(FAULTS)), ids=[name for name, _ in FAULTS])
def test_each_fault_is_reported(home, games, index):
    assert FAULTS[index][0] in get_faults(home, games[index - len(FAULTS)])


def test_every_game_is_published_and_valid_games_have_no_fault(home, games):
    assert (
        query_scalar(home, "select count(distinct game_id) from mart_team_game") == len(games) + 1
    )
    assert [get_faults(home, game) for game in games[1 : -len(FAULTS)]] == [set()] * 6


def test_every_unblocked_attempt_is_scored(home):
    assert (
        query_scalar(home, "select count(*) from mart_shot where xg is null and not is_blocked")
        == 0
    )


@pytest.mark.parametrize(
    "fault", ["shift_duplicated", "shift_without_end", "goalie_shift_missing", "play_dropped"]
)
def test_repaired_game_keeps_time_and_goals(home, games, fault):
    teams = query_frame(
        home,
        "from mart_team_game join dim_game using (game_id) "
        f"where game_id = {get_game_id_with_fault(games, fault)} and strength = 'all' and is_home",
    ).iloc[0]
    assert teams["toi_seconds"] == teams["length_seconds"]
    assert teams["gf"] + teams["ga"] + (teams["last_period_type"] == "SO") == (
        teams["home_score"] + teams["away_score"]
    )


@pytest.mark.parametrize("fault", ["no_shifts", "shifts_incomplete"])
def test_game_without_shifts_is_excluded_from_numerator_and_denominator(home, games, fault):
    where = "where season = 20102011 and strength = 'all' and game_type = 'regular'"
    rows = query_frame(home, f"from mart_skater_game {where}")
    rows_without_shifts = rows[rows["game_id"] == get_game_id_with_fault(games, fault)]
    assert rows_without_shifts[["toi_seconds", "cf", "xgf"]].isna().all(axis=None)
    shooter = rows_without_shifts.nlargest(1, "icf")["player_id"].item()
    shooter_games = rows[rows["player_id"] == shooter]
    games_with_shifts = shooter_games[shooter_games["has_shifts"]]
    season = query_frame(home, f"from mart_skater_season {where} and player_id = {shooter}").iloc[0]
    assert season["icf"] == shooter_games["icf"].sum() > games_with_shifts["icf"].sum()
    assert season["icf60"] == pytest.approx(
        3600 * games_with_shifts["icf"].sum() / games_with_shifts["toi_seconds"].sum()
    )
    assert season["games_without_shifts"] == len(shooter_games) - len(games_with_shifts)


def test_spurious_shifts_are_excluded_from_shot_lineup(home, games):
    game = next(
        game for game in games if game["id"] == get_game_id_with_fault(games, "lineup_resolved")
    )
    skater_counts = query_frame(
        home,
        "select len(home_skater_ids), len(away_skater_ids) from fct_event "
        f"where game_id = {game['id']} and event_id = {find_five_on_five_shot(game)['eventId']}",
    )
    assert skater_counts.to_numpy().tolist() == [[5, 5]]


def test_skater_absent_from_chart_has_null_on_ice_statistics(home, games):
    rows = query_frame(
        home,
        "from mart_skater_game where strength = 'all' "
        f"and game_id = {get_game_id_with_fault(games, 'skater_without_shifts')}",
    )
    absent = rows[~rows["has_shifts"]]
    assert (len(rows), len(absent)) == (36, 1)
    assert absent["shots_on_goal"].item() > 0
    assert absent[["toi_seconds", "cf", "gf", "off_cf"]].isna().all(axis=None)


def test_skater_who_dressed_without_playing_has_no_row(home):
    where = f"where player_id = {UNUSED_SKATER_ID}"
    assert query_scalar(home, f"select count(*) from dim_player {where}") == 1
    assert query_scalar(home, f"select count(*) from mart_skater_season {where}") == 0


def test_period_end_at_zero_is_imputed_as_full_length(home, games):
    game_id = get_game_id_with_fault(games, "play_without_clock")
    ends = query_frame(
        home,
        f"from fct_event where game_id = {game_id} and event_type = 'period-end' and period <= 3",
    )
    assert ends["game_seconds"].tolist() == [1200, 2400, 3600]
    assert "shift_outside_play" not in get_faults(home, {"id": game_id})


def test_user_corrections_are_applied_and_reported(home, games):
    moved_id, voided_id = (shot["eventId"] for shot in get_shots(games[0])[:2])
    shots = query_frame(
        home,
        "select event_id, abs(y), shot_type from mart_shot "
        f"where game_id = {games[0]['id']} and event_id in ({moved_id}, {voided_id})",
    )
    assert shots.to_numpy().tolist() == [[moved_id, 41, "between-legs"]]
    assert get_faults(home, games[0]) == {"corrected", "correction_ignored", "shots_mismatch"}
