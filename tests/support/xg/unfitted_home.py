"""Copies of a home that have no fits, and their own default recipe."""

import shutil

CLOCK_DEPENDENT_RECIPE = "learner: logistic\nfeatures: [shot_distance, exact_speed_from_prior]\n"


def copy_without_fits(source, destination, default_recipe):
    """Copy the home `source`, writing the YAML text `default_recipe` as its recipe `default`."""
    shutil.copytree(source, destination, ignore=shutil.ignore_patterns("fits", "marts.duckdb"))
    (destination / "recipes").mkdir()
    (destination / "recipes/default.yml").write_text(default_recipe)
    return destination
