"""Scenes from after the call: backs slid out in rows, with strips of every width."""

from collections.abc import Iterator

from referee.lab.simulation import arrangements
from referee.lab.simulation.art.ink import pick
from referee.lab.simulation.scenes import SceneMaker
from referee.table.geometry import CARD_LENGTH_MM, POKER_WIDTH_MM, Pose


class RowSceneMaker(SceneMaker):
    SCENES_A_DECK = 125
    CARD_PX = (76, 165)
    BORDERLESS_SHARE = 0.4

    def _groups(self) -> Iterator[list[tuple[Pose, bool]]]:
        if self._rng.random() < 0.75:
            yield from self._ribbons()
        else:
            yield from super()._groups()

    def _ribbons(self) -> Iterator[list[tuple[Pose, bool]]]:
        rng = self._rng
        at, sideways, mess = self._anywhere(30), rng.random() < 0.6, rng.uniform(0.1, 1.3)
        least = rng.uniform(8, 22)
        steps = least, least + rng.uniform(3, 26)
        pitch = (CARD_LENGTH_MM if sideways else POKER_WIDTH_MM) + rng.uniform(4, 45)
        rows: list[tuple[Pose, bool]] = []
        for lane in rng.permutation([-1.5, -0.5, 0.5, 1.5]):
            start = at.moved(0, lane * pitch, pick(rng, [0, 3.14]) + rng.normal(0, 0.04))
            count, faces = int(rng.integers(3, 15)), pick(rng, [0, 0, 0, 0, 0, 1, 1, 3])
            start = start.moved(rng.normal(-count * sum(steps) / 4, 40), 0)
            lay = pick(rng, [arrangements.ribbon, arrangements.ribbon, arrangements.row])
            poses = lay(rng, start, count, steps, sideways, mess)
            rows += [(pose, index >= count - faces) for index, pose in enumerate(poses)]
        yield rows  # as one group, since rows may touch
