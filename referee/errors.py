"""The errors that are the user's to mend. Each message names the cause in one line."""


class BadInputError(ValueError):
    """Something given to the referee can't be used."""


class NotFoundError(BadInputError):
    """There is no such match, hand or recording."""


class ConflictError(BadInputError):
    """What a command was aimed at has changed since the sender saw it."""


class StorageError(OSError):
    """The disk is full, or can't be written. What was stored before is intact."""
