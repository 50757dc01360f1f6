"""Which parts of people the eyes know to be in the way, and where they see people that aren't."""

from dataclasses import replace

import cv2
import numpy as np

from referee.lab.simulation.people.figure import BodyPart
from referee.lab.unfilmed.noise import Choice, Dice, Record
from referee.lab.unfilmed.scene import OUT_OF_SIGHT, Moment, Scene
from referee.lab.unfilmed.spells import AGES, Spells
from referee.table.geometry import Image, Points
from referee.table.observations import Cover
from referee.vision.model_io import ARM_MM

LEAST_CELLS = 20  # of a part, to tell whether it was found
BLOCK_CELLS = 4  # of a cover
# By whether it was missed before, its age, its kind, and whether the clothes match the table.
MISSED_PART = Choice("cover", (2, AGES, len(BodyPart), 2), 2)
# For a block: by whether it was covered before, whether a card lies there, how many of those around
# it were, and whether people are beside it.
PHANTOM = Choice("phantom cover", (2, 2, 4, 2), 2)


class _Cover:
    def __init__(self, scene: Scene) -> None:
        self._kinds = np.array([[*BodyPart].index(kind) for kind in scene.bodies.kinds])
        self._matching = np.array([person.matches_table for person in scene.bodies.owners])
        self._missed, self._spells = np.zeros_like(self._kinds), Spells(len(self._kinds))
        self._blocks = replace(
            scene.grid,
            size=(scene.grid.size[0] // (2 * BLOCK_CELLS), scene.grid.size[1] // (2 * BLOCK_CELLS)),
            px_per_mm=scene.grid.px_per_mm / (2 * BLOCK_CELLS),
        )
        self._phantoms: Image = np.zeros(self._blocks.size[::-1], np.uint8)

    def _parts(self, t: float) -> list[Points]:
        ages = self._spells.ages(np.arange(len(self._kinds)), self._missed, t)
        return [self._missed, ages, self._kinds, self._matching]

    def _open_blocks(self, moment: Moment) -> tuple[Image, list[Points]]:
        """Those that nobody is over, and their situations."""
        people = (_middles(moment.layers[::2, ::2]) > 0).view(np.uint8)
        cards = np.zeros_like(people)
        middle = (1 + 1j) * BLOCK_CELLS * ARM_MM
        cards.flat[self._blocks.cells(moment.cards.places - middle)] = 1
        around = cv2.boxFilter(self._phantoms, -1, (3, 3), normalize=False) - self._phantoms
        beside, open_ = cv2.dilate(people, np.ones((3, 3))), people == 0
        return open_, [
            s[open_] for s in (self._phantoms, cards, np.minimum((around + 1) // 2, 3), beside)
        ]


def _middles(cells: Image) -> Image:
    return cells[BLOCK_CELLS // 2 :: BLOCK_CELLS, BLOCK_CELLS // 2 :: BLOCK_CELLS]


class CoverDrawn(_Cover):
    def __init__(self, scene: Scene, dice: Dice) -> None:
        super().__init__(scene)
        self._dice = dice

    def at(self, moment: Moment) -> Cover:
        self._missed = self._dice.choose(MISSED_PART, self._parts(moment.t))
        open_, situations = self._open_blocks(moment)
        self._phantoms[:] = 0
        self._phantoms[open_] = self._dice.choose(PHANTOM, situations)
        known = np.ones(OUT_OF_SIGHT + 1, np.uint8)
        known[moment.ranks[np.flatnonzero(self._missed)]] = known[0] = 0
        mask = known.take(moment.layers[::2, ::2])
        mask |= self._phantoms.repeat(BLOCK_CELLS, 0).repeat(BLOCK_CELLS, 1)
        return Cover.of(mask, (moment.grid.left, moment.grid.top), 2 * ARM_MM)


class CoverRecorded(_Cover):
    def __init__(self, scene: Scene, record: Record) -> None:
        super().__init__(scene)
        self._record = record

    def see(self, moment: Moment, cover: Cover) -> None:
        layers, ranks = moment.layers[::2, ::2].ravel(), moment.ranks[: len(self._kinds)]
        known: Image = np.unpackbits(cover.bits, count=len(layers))
        cells, found = (np.bincount(layers, w, OUT_OF_SIGHT + 1)[ranks] for w in (None, known))
        telling, missed = (ranks > 0) & (cells >= LEAST_CELLS), 2 * found < cells
        parts = [situation[telling] for situation in self._parts(moment.t)]
        self._record.chose(MISSED_PART, parts, missed[telling])
        self._missed = np.where(telling, missed, self._missed)
        open_, situations = self._open_blocks(moment)
        self._phantoms = _middles(known.reshape(cover.shape)) * open_
        self._record.chose(PHANTOM, situations, self._phantoms[open_])
