"""The one error that is the user's to fix."""


class InputError(Exception):
    """Bad input. The message is one line that names the cause, fit to show as it is."""
