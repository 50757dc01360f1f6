"""Long work on the database, cut up so that no table waits for all of it."""

import time
from collections.abc import Callable

from referee.storage.database import Database

# A lock goes to whoever asks first once it is free, and a request needs it many times over.
BETWEEN_TURNS_S = 0.02


def in_turns(database: Database, step: Callable[[], bool]) -> None:
    """Each `step` is a transaction, and says whether there is more to do."""
    while True:
        with database.transaction():
            if not step():
                return
        time.sleep(BETWEEN_TURNS_S)
