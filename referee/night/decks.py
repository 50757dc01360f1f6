"""Backs learned from a photo or from the camera, and remembered."""

from collections.abc import Sequence

import numpy as np

from referee.capture.frames import Frame
from referee.capture.photos import picture_of, png_of
from referee.errors import BadInputError
from referee.game.roster import Entrant
from referee.storage.store import Store
from referee.table.faces import Lettering
from referee.table.geometry import Image, project
from referee.table.table_file import TableFile
from referee.vision.backs.designs import CROP_PX_PER_MM, Back, cropped, from_crop
from referee.vision.backs.enrolment import likeliest_card, outline_of_back, snapped
from referee.vision.model_io import Kind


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


def learn_from_camera(store: Store, frame: Frame, table: TableFile | None) -> int:
    """The one card that lies in the center."""
    size = np.array(frame.size)
    center = project(table.to_picture(frame.size), table.center) if table else size * [[0.3], [0.7]]
    (left, top), (right, bottom) = np.clip([center.min(0), center.max(0)], 0, size).astype(int)
    middle = np.ascontiguousarray(frame.picture[top:bottom, left:right])
    reading = likeliest_card(middle) if middle.size else None
    if reading is None or (reading.kind == Kind.FACE and reading.confidence > 0.8):
        raise BadInputError("no back shows; lay one card face down, alone in the middle")
    outline = snapped(middle, reading.corners)
    return store.add_deck(png_of(cropped(middle, outline, CROP_PX_PER_MM)))
