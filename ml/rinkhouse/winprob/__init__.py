"""Win probability at every moment of a game, and the evaluation of goalie decisions."""

# Each model's public name, and its column in fct_win_probability.
COLUMN_BY_MODEL = {
    "default": "home_win_probability",
    "paper": "paper_probability",
    "paper-replacement": "paper_replacement_probability",
    "score-clock": "score_clock_probability",
}
