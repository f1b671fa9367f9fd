"""Errors whose message is written for the user."""


class StudioError(Exception):
    """Shown as it is, with no traceback."""


class InputError(StudioError, ValueError):
    """A file, board or setting is wrong. The command line exits with 2."""


class UnmetError(StudioError):
    """A sound request that cannot be met. The command line exits with 1."""
