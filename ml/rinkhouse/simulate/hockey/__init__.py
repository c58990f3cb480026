"""A simulated hockey league."""
