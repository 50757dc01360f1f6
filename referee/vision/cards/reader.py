"""A closer look at each box: what it holds, which card that is, and its true corners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.errors import BadInputError
from referee.files import model_file
from referee.game.cards import JACK, Card
from referee.table.faces import ANY_LETTERING, Face, softmax
from referee.table.geometry import Image, Points, project
from referee.vision import model_io, networks
from referee.vision.cards.corners import with_both_ends
from referee.vision.model_io import CARD_IN_CROP, Kind

BATCH = 16
SETTLED_CONFIDENCE = 0.97
SETTLED_SLIP_PX = 4.0
MOST_COVERED = 0.7  # beyond this, the index at one end may be another card's
LEAST_COURT_CHANCE = 0.15


@dataclass(frozen=True, eq=False)
class ReadBox:
    corners: Points
    kind: Kind
    kind_chance: float
    face: Face  # if it may be no face, that much is unknown
    card: Card  # the best guess, whatever the kind
    confidence: float  # that it is a face, and that its marks were read right
    covered: float  # the chance that other cards lie on it
    hidden: float  # the share under hands and clutter
    slip_px: float  # how far the corners moved, in the crop's pixels


def read_boxes(picture: Image, quads: Sequence[Points], thorough: bool = False) -> list[ReadBox]:
    """Reads each quadrilateral, then again from its true corners if in doubt or `thorough`."""
    readings = _read(picture, quads, both_ways=False)
    for _ in range(2):
        again = [i for i, reading in enumerate(readings) if _worth_another_look(reading, thorough)]
        second = _read(picture, [readings[i].corners for i in again], both_ways=True)
        for index, reading in zip(again, second, strict=True):
            readings[index] = reading
        thorough = False
        if all(r.slip_px < SETTLED_SLIP_PX and r.kind != Kind.SIDEWAYS for r in second):
            break
    return [_checked(picture, reading) for reading in readings]


def _checked(picture: Image, reading: ReadBox) -> ReadBox:
    """Letters are small, and the reader leans on the figures, which differ from deck to deck."""
    plain = reading.face.marks[JACK - 1 : -1].sum() < LEAST_COURT_CHANCE
    if plain or reading.kind != Kind.FACE or reading.covered > MOST_COVERED:
        return reading
    face = with_both_ends(picture, reading.corners, reading.face)
    card, chance = ANY_LETTERING.best(face)
    return replace(reading, face=face, card=card, confidence=max(chance, face.clarity))


def _worth_another_look(reading: ReadBox, thorough: bool) -> bool:
    if reading.kind == Kind.NOT_A_CARD:
        return reading.kind_chance < 0.9
    sure = reading.confidence if reading.kind == Kind.FACE else reading.kind_chance
    settled = sure > SETTLED_CONFIDENCE and reading.slip_px < SETTLED_SLIP_PX
    return thorough or reading.kind == Kind.SIDEWAYS or not settled or 0.1 < reading.covered < 0.9


def _read(picture: Image, quads: Sequence[Points], both_ways: bool) -> list[ReadBox]:
    readings = []
    for start in range(0, len(quads), BATCH):
        cuts = [model_io.cut_crop(picture, quad) for quad in quads[start : start + BATCH]]
        crops = model_io.as_input(np.stack([crop for crop, _ in cuts]))
        answers = _answers(crops)
        if both_ways:
            turned = _answers(crops[..., ::-1, ::-1])
            turned[:, model_io.CORNERS] = -np.roll(turned[:, model_io.CORNERS], 4, 1)
            answers = (answers + turned) / 2
        readings += [_reading(a, matrix) for a, (_, matrix) in zip(answers, cuts, strict=True)]
    return readings


def _answers(crops: Image) -> Image:
    answers = networks.run("reader", crops)
    if answers.shape[1] != model_io.READER_OUTPUTS:
        raise BadInputError(f"{model_file('reader')}: made for another release; train it again")
    return answers


def _reading(answer: Image, to_picture: Points) -> ReadBox:
    marks, suits, kinds = (
        softmax(answer[p]) for p in (model_io.MARK, model_io.SUIT, model_io.KIND)
    )
    marks *= kinds[Kind.FACE]
    marks[-1] += 1 - kinds[Kind.FACE]
    face, kind = Face(marks, suits), Kind(int(kinds.argmax()))
    card, chance = ANY_LETTERING.best(face)
    covered, hidden = 1 / (1 + np.exp(-answer[[model_io.COVERED, model_io.HIDDEN]]))
    offsets = answer[model_io.CORNERS].reshape(4, 2) * model_io.CORNER_UNIT_PX
    if kind not in (Kind.FACE, Kind.BACK) or covered > 0.9:
        offsets = offsets * 0  # corners are learned only on cards that show them
    corners = project(to_picture, CARD_IN_CROP + offsets)
    return ReadBox(
        corners=np.roll(corners, 1, 0) if kind == Kind.SIDEWAYS else corners,
        kind=kind,
        kind_chance=float(kinds.max()),
        face=face,
        card=card,
        confidence=max(chance, face.clarity),
        covered=float(covered),
        hidden=float(hidden),
        slip_px=float(np.abs(offsets).max()),
    )
