"""The NHL's endpoints and formats."""
