"""The remembered decks of a line-up, as the eyes need them."""

from collections.abc import Sequence

from referee.capture.photos import picture_of
from referee.game.roster import Entrant
from referee.storage.store import Store
from referee.table.faces import Lettering
from referee.vision.backs.designs import Back, from_crop


def backs_of(store: Store, roster: Sequence[Entrant]) -> list[Back]:
    return [from_crop(e.name, picture_of(store.deck(e.deck))) for e in roster if e.deck]


def lettering_of(store: Store, roster: Sequence[Entrant]) -> Lettering:
    chosen = store.indices
    return Lettering.named(chosen.get(entrant.deck or 0) for entrant in roster)
