"""Scenes from after the call: backs slid out in rows, with strips of every width."""

import math
from collections.abc import Iterator

import numpy as np

from referee.lab.simulation import arrangements
from referee.lab.simulation.art.backs import back_ink, draw_back
from referee.lab.simulation.art.ink import pick
from referee.lab.simulation.scenes import SceneMaker
from referee.table.geometry import CARD_LENGTH_MM, POKER_WIDTH_MM, Image, Pose
from referee.vision.backs.designs import from_crop
from referee.vision.backs.placements import is_seamless

# A neat row of one deck, whose rim looks like its inside, is far the hardest to count.
SEAMLESS_SHARE = 0.35
MESS = (0.1, 1.3)


class RowSceneMaker(SceneMaker):
    SCENES_A_DECK = 125
    CARD_PX = (76, 150)
    BORDERLESS_SHARE = 0.4

    def _backs(self) -> list[Image]:
        rng = self._rng
        if rng.random() > SEAMLESS_SHARE:
            return super()._backs()
        while True:
            back = draw_back(int(rng.integers(2**32)), back_ink(rng), self._library, True)
            if is_seamless(from_crop("", back)):
                return [back]

    def _groups(self) -> Iterator[list[tuple[Pose, bool]]]:
        if self._rng.random() < 0.8:
            yield from self._ribbons()
        else:
            yield from super()._groups()

    def _ribbons(self) -> Iterator[list[tuple[Pose, bool]]]:
        rng = self._rng
        at, sideways = self._anywhere(30), rng.random() < 0.5
        mess, least = math.exp(rng.uniform(*np.log(MESS).tolist())), rng.uniform(8, 26)
        steps = least, least + pick(rng, [2, 14, 26]) * rng.random()
        pitch = (CARD_LENGTH_MM if sideways else POKER_WIDTH_MM) + rng.uniform(4, 45)
        rows: list[tuple[Pose, bool]] = []
        for lane in rng.permutation([-1.5, -0.5, 0.5, 1.5]):
            start = at.moved(0, lane * pitch, pick(rng, [0, 3.14]) + rng.normal(0, 0.04))
            count, faces = int(rng.integers(3, 15)), pick(rng, [0, 0, 0, 0, 1, 1, 1, 3])
            start = start.moved(rng.normal(-count * sum(steps) / 4, 40), 0)
            lay = pick(rng, [arrangements.ribbon, arrangements.ribbon, arrangements.row])
            poses = lay(rng, start, count, steps, sideways, mess)
            rows += [(pose, index >= count - faces) for index, pose in enumerate(poses)]
        yield rows  # as one group, since rows may touch
