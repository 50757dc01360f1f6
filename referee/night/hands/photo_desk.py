"""Photos on their way into a match's hand: how many are being counted, and why one was refused."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.capture.photos import read_photo
from referee.errors import BadInputError, ConflictError
from referee.night.hands import photo_drafts
from referee.storage.store import Store

ENOUGH_PX = 2000  # on a photo's shorter side


class PhotoDesk:
    def __init__(self) -> None:
        self.under_way: Counter[int] = Counter()  # by match
        self.refusals: dict[int, str] = {}

    @contextmanager
    def expecting(self, match: int) -> Iterator[None]:
        """From a photo's first byte until it is counted."""
        self.refusals.pop(match, None)
        self.under_way[match] += 1
        try:
            yield
        except BadInputError as error:  # its sender may have left the page
            self.refusals[match] = str(error)
            raise
        finally:
            self.under_way[match] -= 1

    def clear(self, match: int, then: str) -> None:
        """Before its photos are spent. `then` is what people should do once the last is in."""
        if self.under_way[match]:
            raise ConflictError(f"a photo is still being counted; look at it, and then {then}")
        self.refusals.pop(match, None)


def count_file(store: Store, match: int, path: Path, nertz: bool, instead: str | None) -> None:
    try:
        picture = read_photo(path, ENOUGH_PX)
    except BadInputError as error:
        raise BadInputError(str(error).removeprefix(f"{path}: ")) from None
    photo_drafts.add_photo(store, match, picture, nertz, instead)
