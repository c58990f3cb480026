"""nhl-bigquery's parsing and transform of every game in the directories that are named."""

import json
import sys
from pathlib import Path

from nhl_bigquery.plays.transform import transform_game_to_plays_df

for directory in sys.argv[1:]:
    for plays in sorted(Path(directory).glob("play-by-play/*.json")):
        chart = plays.parents[1] / "shiftcharts" / plays.name
        transform_game_to_plays_df(
            pbp=json.loads(plays.read_bytes()),
            shift_charts=json.loads(chart.read_bytes()) if chart.exists() else {},
            landing={},
        )
