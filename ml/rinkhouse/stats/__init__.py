"""Metrics and estimators that several subjects share."""
