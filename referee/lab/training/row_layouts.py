"""How cards lie after the call, or in a game of patience: rows, piles and single cards."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from referee.lab.simulation.arrangements import anywhere, fan, heap, near, ribbon, row
from referee.lab.simulation.art.ink import Rng, pick
from referee.table.geometry import CARD_LENGTH_MM, POKER_WIDTH_MM, Pose, shared_area
from referee.vision.model_io import Beneath

NERTZ_SHARE = 6
STUCK_SHARE = 0.015  # far more than on a table, so that there are enough to learn from
STUCK_MM = (1.0, 3.2)  # of a card that clings to the next, only this much shows


@dataclass(frozen=True)
class Lying:
    pose: Pose
    face_up: bool = False
    counted: bool = True  # enough of it shows
    beneath: Beneath = Beneath.NOTHING


@dataclass(frozen=True)
class Group:
    """Cards that lie on one another, from the bottom up."""

    cards: list[Lying]
    sideways: bool = False
    one_deck: bool = False


class Layouts:
    def __init__(self, rng: Rng, reach_mm: float) -> None:
        self._rng, self._reach = rng, reach_mm

    def groups(self) -> list[Group]:
        rng = self._rng
        shares: dict[Callable[[], Iterable[Group]], int] = {
            self._lanes: 12,
            self._nertz_piles: NERTZ_SHARE,
            self._patience: 2,
            self._grid: 1,
            list: 3,
        }
        main = pick(rng, [kind for kind, share in shares.items() for _ in range(share)])
        others = pick(rng, [0, 0, 2, 5]) if main is not list else pick(rng, [0, 2, 8, 16, 24])
        slack = pick(rng, [0, 0, 0, 4, 8, 16])  # rows may lap over each other by this much
        groups: list[Group] = []
        taken = np.empty((0, 4, 2))
        for group in [*main(), *(self._small(anywhere(rng, self._reach)) for _ in range(others))]:
            size = POKER_WIDTH_MM - slack, CARD_LENGTH_MM - slack
            poses = [card.pose for card in (*group.cards[::2], group.cards[-1])]
            new = np.array([pose.corners(*size) for pose in poses])
            close = np.linalg.norm(new.mean(1)[:, None] - taken.mean(1), axis=2) < 110
            if not any(shared_area(new[a], taken[b]) for a, b in np.argwhere(close)):
                taken = np.vstack([taken, new])
                groups.append(group)
        return [groups[index] for index in rng.permutation(len(groups))]

    def _steps(self) -> tuple[float, float]:
        least = pick(self._rng, [self._rng.uniform(5, 12), *self._rng.uniform(11, 24, 3)])
        return least, least + self._rng.uniform(0, 26)

    def _mess(self) -> float:
        return self._rng.uniform(0, pick(self._rng, [0.1, 0.6, 0.6, 0.8, 1.2, 1.2, 1.2]))

    def _lanes(self) -> Iterator[Group]:
        rng = self._rng
        at, sideways, mess = anywhere(rng, 40), rng.random() < 0.55, self._mess()
        width, depth = (CARD_LENGTH_MM, POKER_WIDTH_MM)[:: 1 if sideways else -1]
        steps, pitch = self._steps(), width + rng.uniform(6, 55)
        lanes = math.ceil(self._reach * rng.uniform(0.9, 2) / pitch)
        for lane in np.arange(lanes) - (lanes - 1) / 2:
            x = -self._reach * rng.uniform(0.4, 1.1)
            while x < self._reach / 2:
                count = int(rng.integers(2, 22))
                length = (count - 1) * sum(steps) / 2
                turn = pick(rng, [0, 0, math.pi]) + rng.normal(0, 0.03)
                start = at.moved(x + length / 2, lane * pitch, turn).moved(-length / 2, 0)
                if rng.random() < 0.6:
                    bends = pick(rng, [1 / 900, 1 / 3000])
                    poses = ribbon(rng, start, count, steps, sideways, mess, bends)
                else:
                    poses = row(rng, start, count, steps, sideways, mess)
                yield self._row(poses, sideways, pick(rng, [0] * 8 + [1, 1, 3]))
                x += length + depth + rng.uniform(5, 90)

    def _nertz_piles(self) -> Iterator[Group]:
        """Each is of one deck. When it is slid out evenly too, it looks like one long pattern."""
        rng = self._rng
        at, mess = anywhere(rng, 40), min(self._mess(), self._mess())
        for x, y in np.argwhere(np.ones((5, 5)))[rng.permutation(25)] - 2:
            count, step = pick(rng, [2, 2, 3, 3, 4, 5, 6, 7, 9, 11, 13]), rng.uniform(13, 33)
            steps, sideways = (step, step + pick(rng, [0, 2, 5, 12])), rng.random() < 0.35
            start = at.moved(x * 110, y * 110, rng.integers(4) * math.pi / 2 + rng.normal(0, 0.1))
            poses = row(rng, start.moved(-count * step / 2, 0), count, steps, sideways, mess)
            yield replace(self._row(poses, sideways, pick(rng, [1, 1, 0])), one_deck=True)

    def _patience(self) -> Iterator[Group]:
        rng = self._rng
        at, pitch, mess = anywhere(rng, 30), rng.uniform(66, 95), self._mess()
        steps, above = self._steps(), rng.uniform(90, 140)
        for lane in range(-3, 4):
            start, faces = at.moved(rng.normal(-20, 6), lane * pitch), pick(rng, [1, 1, 2, 3, 6])
            count = faces + int(rng.integers(0, 8))
            yield self._row(row(rng, start, count, steps, False, mess), False, faces)
            if rng.random() < 0.6:
                yield self._pile(
                    start.moved(-above, rng.normal(0, 9), rng.normal(math.pi / 2, 0.1))
                )

    def _grid(self) -> Iterator[Group]:
        rng = self._rng
        at, across, down = anywhere(rng, 40), rng.uniform(65, 100), rng.uniform(90, 130)
        for x, y in np.argwhere(rng.random((6, 3)) < 0.8) - (2.5, 1):
            pose = at.moved(x * across, y * down, rng.normal(0, 0.06))
            yield Group([Lying(pose, face_up=rng.random() < 0.5)])

    def _small(self, at: Pose) -> Group:
        rng = self._rng
        chance, sideways, count = rng.random(), rng.random() < 0.6, pick(rng, [2, 2, 2, 3, 3, 5, 9])
        faces = pick(rng, [0, 0, 0, 1, 1, count])
        if chance < 0.5:
            return self._pile(at)
        if chance < 0.62:
            steps = tuple(step + 5 for step in self._steps())
            poses = fan(rng, at, count, (steps[0], steps[1]), rng.uniform(110, 450))
            return self._row(poses, True, faces)
        poses = row(rng, at, count, self._steps(), sideways, self._mess())
        return self._row(poses, sideways, faces)

    def _pile(self, at: Pose) -> Group:
        """One card, a squared pile whose side shows, or a heap."""
        rng = self._rng
        chance, face_up = rng.random(), rng.random() < 0.5
        if chance < 0.5:
            return Group([Lying(at, face_up)])
        if chance < 0.85:
            count, turn = int(rng.integers(3, 14)), rng.uniform(0, 2 * math.pi)
            x, y = rng.uniform(1.5, 9) / count * np.array([math.cos(turn), math.sin(turn)])
            slip, twist = rng.uniform(0, 2), rng.uniform(0, 0.04)
            under = [near(rng, at.moved(n * x, n * y), slip, twist) for n in range(count, 0, -1)]
        else:
            count = int(rng.integers(2, 9))
            under = heap(rng, at, count, rng.uniform(2, 11), rng.uniform(0.08, 0.5))
        below = face_up or rng.random() < 0.05
        cards = [Lying(pose, below, counted=False) for pose in under]
        return Group([*cards, Lying(at, face_up, beneath=Beneath.PILE)])

    def _row(self, poses: list[Pose], sideways: bool, faces: int) -> Group:
        rng = self._rng
        if rng.random() < 0.1 and len(poses) > 3:  # one card has slid much further than the rest
            split = int(rng.integers(1, len(poses)))
            step = np.subtract(poses[split].point, poses[split - 1].point)
            x, y = step * (max(np.hypot(*step), rng.uniform(30, 52)) / np.hypot(*step) - 1)
            poses[split:] = [Pose(p.x + x, p.y + y, p.angle) for p in poses[split:]]
        turned = int(rng.integers(len(poses))) if rng.random() < 0.06 else None
        cards = []
        for number, pose in enumerate(poses):
            face_up, beneath = number >= len(poses) - faces or number == turned, Beneath.NOTHING
            if rng.random() < STUCK_SHARE:
                step, (slip, twist) = rng.uniform(*STUCK_MM), rng.normal(0, (1, 0.012))
                under = (
                    pose.moved(-step, slip, twist) if sideways else pose.moved(slip, step, twist)
                )
                cards.append(Lying(under, face_up, counted=False))
                beneath = Beneath.CARD
            cards.append(Lying(pose, face_up, beneath=beneath))
        return Group(cards, sideways)
