"""Errors that the CLI prints without a traceback."""


class RinkhouseError(Exception):
    """An error that the user can fix. The message names the cause and the next step."""


class GateFailedError(RinkhouseError):
    """A table failed its gate suite, so nothing was fitted on it."""
