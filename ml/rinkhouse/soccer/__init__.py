"""Goalscorer forecasts for soccer tournaments, and their backtest."""
