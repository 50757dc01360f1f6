"""The one error that is the user's to mend."""


class BadInputError(ValueError):
    """Something given to the referee can't be used. The message names the cause in one line."""
