"""Expected goals: recipes, walk-forward fitting, releases and experiments."""
