"""The text chart of a game's win probability."""

from rinkhouse.cli.render.text_chart import render_text_chart


def test_bars_rise_when_the_home_team_is_favoured():
    lines = render_text_chart([0.5, 1.0, 0.75, 0.0], "HOM", "AWY", {1: "▲"})
    columns = ["".join(line.ljust(15)[11 + i] for line in lines[:11]) for i in range(4)]
    assert columns == ["     ─     ", "█████▲     ", "  ▄██─     ", "     ─█████"]
