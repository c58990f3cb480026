"""The page types. Each has `templates/<name>.html` and `queries/<name>.sql`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    filters: tuple[str, ...] = ()
    """The URL's query parameters, outermost first. Each filters the columns of the same name."""
    partition_key: str = "season"
    """The integer filter that assigns rows to data files, so that a page view loads only one."""
    is_detail: bool = False
    """Whether the first filter identifies one entity. Such a page is not in the navigation bar."""


SEASON_FILTERS = ("season", "game_type")
PAGES = (
    Page("index", "Overview", SEASON_FILTERS),
    Page("skaters", "Skaters", (*SEASON_FILTERS, "strength")),
    Page("goalies", "Goalies", (*SEASON_FILTERS, "strength")),
    Page("ratings", "WAR", ("season",)),
    Page("lines", "Lines", (*SEASON_FILTERS, "line_type")),
    Page("teams", "Teams", (*SEASON_FILTERS, "strength")),
    Page("games", "Games", SEASON_FILTERS),
    Page("model", "Model", ("season", "strength")),
    Page("soccer", "Soccer", ("edition", "source")),
    Page("player", "Player", ("player_id", *SEASON_FILTERS), "player_id", is_detail=True),
    Page("team", "Team", ("team", *SEASON_FILTERS), is_detail=True),
    Page("game", "Game", ("game_id", "season"), "game_id", is_detail=True),
)
