"""Comparisons of recipes that change nothing that is published."""
