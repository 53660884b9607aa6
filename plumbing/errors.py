"""The one error that is the user's to fix."""


class InputError(Exception):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def describe(error: InputError | OSError) -> str:
    """One line for the user."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {reason(error)}"
    return str(error)
