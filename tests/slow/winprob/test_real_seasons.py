"""Accuracy and invariants of win probability on the real seasons."""

from support.harness import query_frame, query_scalar


def test_the_default_meets_its_targets_and_beats_the_other_models(real_home):
    loss = query_frame(
        real_home,
        "from mart_win_probability_quality where season = 20232024 and game_type = 'regular'",
    ).pivot(index="period", columns="model", values="log_loss")
    assert (loss["default"] <= [0.657, 0.616, 0.508, 0.322]).all()
    assert (loss.idxmin(axis=1) == "default").all()
    assert loss["default"][0] > 0.64, "a pre-game log loss this low indicates a leak"


def test_goals_add_probability_and_the_final_probability_is_the_result(real_home):
    goals = "fct_event_win_probability where event_type = 'goal'"
    assert query_scalar(real_home, f"select min(win_probability_added) from {goals}") >= 0
    final_states = query_frame(
        real_home,
        "select home_won::double as won, arg_max(home_win_probability, event_order) as probability "
        "from dim_game left join fct_event_win_probability using (game_id) group by game_id, won",
    )
    assert final_states.probability.tolist() == final_states.won.tolist()
