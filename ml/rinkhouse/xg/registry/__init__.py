"""Releases, their pinned scores, promotion criteria and MLflow tracking."""
