"""Player ratings on top of talent-blind xG: RAPM, the skill layer and penalties."""
