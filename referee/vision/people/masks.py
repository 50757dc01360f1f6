"""The people in a small flattened view: all that they hide, and their hands."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.table.geometry import Image
from referee.table.observations import FoundArm
from referee.table.zones import Table
from referee.vision import model_io, networks
from referee.vision.people.arms import find_arms
from referee.vision.scene.overhead import Grid

LEAST_FACE_LOGIT = -2.5  # a look for nothing costs little, and a card that is missed costs much


@dataclass(frozen=True, eq=False)
class FoundPeople:
    """The masks are 0 or 1."""

    cover: Image  # arms, heads, shoulders and the cards in hands
    faces: Image  # by ARM_CELL: where some of a card's face may show, in a hand or not
    arms: tuple[FoundArm, ...]


def find_people(frame: Image, background: Image, grid: Grid, table: Table) -> FoundPeople:
    answer = networks.run("people", model_io.people_input(frame[None], background[None]))[0]
    rows, columns = answer.shape[1:]
    quarters = answer[model_io.COVER].reshape(2, 2, rows, columns)
    logits = quarters.transpose(2, 0, 3, 1).reshape(2 * rows, 2 * columns)
    on_arm = (quarters.mean((0, 1)) > -1) & (answer[model_io.BODY] < 0)
    return FoundPeople(
        cover=(cv2.resize(logits, grid.size) > 0).astype(np.uint8),
        faces=(answer[model_io.FACES] > LEAST_FACE_LOGIT).astype(np.uint8),
        arms=find_arms(answer, on_arm, frame, grid, table),
    )
