"""Real photos as raw material for scenes: decks, hands and table tops."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from pydantic import BaseModel, ValidationError

from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.game.cards import DECK, Card
from referee.lab.simulation.art.ink import resized
from referee.lab.simulation.art.library import CARD_ART_PX, Faces, Library
from referee.table.geometry import Image

PATCH_PX = 150


class _Box(BaseModel):
    card: str
    xyxy: tuple[float, float, float, float]


class _Row(BaseModel):
    file: str
    boxes: list[_Box]


@dataclass(frozen=True)
class BoxedPhoto:
    path: Path
    boxes: list[tuple[Card, tuple[float, float, float, float]]]  # left, top, right, bottom


def boxed_photos(folder: Path) -> list[BoxedPhoto]:
    """The photos listed in any `boxes.jsonl` one level down."""
    photos = []
    for listing in sorted(folder.glob("*/boxes.jsonl")):
        for number, line in enumerate(listing.read_text("utf-8-sig").strip().splitlines(), 1):
            try:
                row = _Row.model_validate_json(line)
                boxes = [(Card.parse(box.card), box.xyxy) for box in row.boxes]
            except (ValidationError, ValueError):
                raise BadInputError(f"{listing}: line {number} is not a file with boxes") from None
            photos.append(BoxedPhoto(listing.parent / row.file, boxes))
    return photos


def with_photos(library: Library, folder: Path) -> Library:
    patches = (_bare_patch(photo) for photo in boxed_photos(folder)[::2])
    return replace(
        library,
        photographed_decks=tuple(_deck(path) for path in sorted(folder.glob("deck-*"))),
        hands=tuple(_keyed_hand(path) for path in sorted(folder.glob("hands/*.jpg"))),
        surfaces=tuple(patch for patch in patches if patch is not None),
    )


def _deck(folder: Path) -> Faces:
    faces = {}
    for card in DECK:
        face = resized(read_photo(folder / f"{card}.jpg")[3:-3, 3:-3], *CARD_ART_PX)
        white = np.percentile(face, 80, axis=(0, 1)).clip(120)
        faces[card] = (face * (243 / white)).clip(0, 255).astype(np.uint8)
    return faces


def _keyed_hand(path: Path) -> Image:
    """The photos show a hand on green, reaching in from the right."""
    photo = cv2.rotate(read_photo(path), cv2.ROTATE_90_CLOCKWISE)
    skin = photo[..., 2].astype(int) > photo[..., 1].astype(int) - 8
    alpha = cv2.blur(cv2.medianBlur(skin * np.uint8(255), 9), (3, 3))
    x, y, width, height = cv2.boundingRect(alpha)
    return np.dstack([photo, alpha])[y : y + height, x : x + width]


def _bare_patch(photo: BoxedPhoto) -> Image | None:
    """The largest square of a photo that holds no card, if it is large enough to be a table."""
    picture = read_photo(photo.path)
    free = np.zeros(picture.shape[:2], np.uint8)
    free[1:-1, 1:-1] = 1
    for _, box in photo.boxes:
        left, top, right, bottom = map(int, box)
        cv2.rectangle(free, (left - 8, top - 8), (right + 8, bottom + 8), (0,), -1)
    _, room, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(free, cv2.DIST_C, 3))
    half = int(room) - 1
    return (
        picture[y - half : y + half, x - half : x + half].copy() if 2 * half >= PATCH_PX else None
    )
