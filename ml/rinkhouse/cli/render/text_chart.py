"""Renders a game's win probability as a text chart, with one column per minute."""

from collections.abc import Mapping, Sequence

HALF_HEIGHT = 5
LABEL_WIDTH = 10


def render_text_chart(
    probabilities: Sequence[float], home_team: str, away_team: str, goal_marks: Mapping[int, str]
) -> list[str]:
    """Return the chart's lines. Bars rise above the 50% axis when the home team is favoured.

    Args:
        probabilities: The home win probability in each column.
        home_team: The label at the top.
        away_team: The label at the bottom.
        goal_marks: The character to draw on the axis, by column index.
    """
    # Half-block characters give each text row two steps of resolution.
    steps = [round((probability - 0.5) * 4 * HALF_HEIGHT) for probability in probabilities]
    above, below = (
        [
            "".join(f" {half_block}█"[min(max(side * step - 2 * row, 0), 2)] for step in steps)
            for row in range(HALF_HEIGHT)
        ]
        for side, half_block in ((1, "▄"), (-1, "▀"))
    )
    minutes = range(len(probabilities))
    rows = [*reversed(above), "".join(goal_marks.get(minute, "─") for minute in minutes), *below]
    labels = {0: f"{home_team} 100%", HALF_HEIGHT: "50%", 2 * HALF_HEIGHT: f"{away_team} 100%"}
    lines = [f"{labels.get(i, ''):>{LABEL_WIDTH - 1}} │{row}" for i, row in enumerate(rows)]
    periods = "".join(f"{format_period(1 + minute // 20):<20}" for minute in minutes[:-1:20])
    return [line.rstrip() for line in (*lines, " " * (LABEL_WIDTH + 1) + periods)]


def format_period(period: int) -> str:
    """Return the label of the 1-based `period`, such as `3rd`, `OT` or `2OT`."""
    return {1: "1st", 2: "2nd", 3: "3rd", 4: "OT"}.get(period, f"{period - 3}OT")
