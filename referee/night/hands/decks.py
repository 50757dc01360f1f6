"""Backs learned from a photo, and remembered."""

from collections.abc import Sequence

from referee.capture.photos import picture_of, png_of
from referee.errors import BadInputError
from referee.game.roster import Entrant
from referee.storage.store import Store
from referee.table.faces import Lettering
from referee.table.geometry import Image
from referee.vision.backs.designs import CROP_PX_PER_MM, Back, cropped, from_crop
from referee.vision.backs.enrolment import outline_of_back


def backs_of(store: Store, roster: Sequence[Entrant]) -> list[Back]:
    return [from_crop(e.name, picture_of(store.deck(e.deck))) for e in roster if e.deck]


def lettering_of(store: Store, roster: Sequence[Entrant]) -> Lettering:
    chosen = store.indices
    return Lettering.named(chosen.get(entrant.deck or 0) for entrant in roster)


def learn_from_photo(store: Store, picture: Image) -> int:
    try:
        outline = outline_of_back(picture)
    except BadInputError as error:
        raise BadInputError(f"the photo {error}") from None
    return store.add_deck(png_of(cropped(picture, outline, CROP_PX_PER_MM)))
