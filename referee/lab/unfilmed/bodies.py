"""The people of a timeline as the lens sees them: their outlines, and where their hands are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from referee.lab.simulation.people.cast import Cast
from referee.lab.simulation.people.figure import BodyPart, Part, on_table, outlines
from referee.lab.simulation.people.looks import CURLS, Looks
from referee.lab.simulation.people.person import Sitter
from referee.lab.simulation.people.skeleton import Limb
from referee.lab.simulation.play.timeline import Arm
from referee.lab.unfilmed.vantage import Vantage
from referee.table.geometry import Points

POSED_MOMENTS = 256  # for which everyone is posed at once
RIM_POINTS = 36
SPEED_OVER_S = 0.02


@dataclass(frozen=True, eq=False)
class Reaches:
    """By arm, in the order of `Bodies.arms`. Places are x + iy."""

    tips: Points
    headings: Points
    speeds: Points  # mm a second
    palms: Points  # whether a stock lies in it
    crossed_mm: Points  # from its forearm to the nearest of another seat's
    crossed_by: Points  # the number of that arm


@dataclass(frozen=True, eq=False)
class Posed:
    """One moment. Parts are in the order of `Bodies.kinds`."""

    t: float
    rims: Points  # (parts, RIM_POINTS, 2)
    heights: Points  # NaN for a part that doesn't show
    reaches: Reaches


class Bodies:
    """All places are in the referee's millimetres."""

    def __init__(self, cast: Cast, vantage: Vantage) -> None:
        self._cast, self._vantage = cast, vantage
        figures = cast.figures(0.0)
        parts = [part for figure in figures for part in figure]
        self.kinds = [part.kind for part in parts]
        self.owners = [p for p, figure in zip(cast.people, figures, strict=True) for _ in figure]
        self.hand_parts = [i for i, kind in enumerate(self.kinds) if kind is BodyPart.HAND]
        self.limbs = [part.limb.arm if part.limb else None for part in parts]
        self.arms: list[Arm] = [arm for i in self.hand_parts if (arm := self.limbs[i])]

    def at(self, times: Points) -> Iterator[Posed]:
        for first in range(0, len(times), POSED_MOMENTS):
            batch = times[first : first + POSED_MOMENTS]
            parts = [part for figure in self._cast.figures(batch) for part in figure]
            corners = self._vantage.viewed(outlines(parts, self._vantage.venue.lens))
            rims = np.stack([_rim(part) @ corners[:, i] for i, part in enumerate(parts)], 1)
            heights = np.transpose([np.where(p.shows, p.height_mm, np.nan) for p in parts])
            limbs = [limb for i in self.hand_parts if (limb := parts[i].limb)]
            reaches = self._reaches(limbs, batch)
            for n, t in enumerate(batch.tolist()):
                yield Posed(t, rims[n], heights[n], Reaches(*(values[n] for values in reaches)))

    def _reaches(self, limbs: Sequence[Limb], times: Points) -> tuple[Points, ...]:
        joints = np.stack([np.stack([a.tip, a.wrist, a.elbow], 1) for a in limbs], 1)
        seen = self._vantage.viewed(on_table(joints, self._vantage.venue.lens)) @ (1, 1j)
        tips, wrists, elbows = np.moveaxis(seen, -1, 0)
        motions = [motion for person in self._cast.arms for motion in person]
        steps = [m.at(times).card - m.at(times - SPEED_OVER_S).card for m in motions]
        forearms = np.stack([wrists, (wrists + elbows) / 2, elbows], -1)
        apart = abs(forearms[:, :, None, :, None] - forearms[:, None, :, None]).min((-1, -2))
        seats = np.array([arm.seat for arm in self.arms])
        apart[:, seats[:, None] == seats] = np.inf
        return (
            tips,
            (tips - wrists) / abs(tips - wrists),
            np.linalg.norm(steps, axis=-1).T / SPEED_OVER_S,
            np.transpose([limb.grip.palm for limb in limbs]),
            apart.min(-1),
            apart.argmin(-1),
        )


def _rim(part: Part) -> Points:
    """Its outline, as weights of its four corners."""
    if part.limb and part.kind is BodyPart.HAND:
        curls = np.rint(part.limb.curl * (CURLS - 1)).astype(int)
        return np.asarray(_hand_rims(part.limb.arm.side)[curls])
    return _part_rim(part.kind)


@cache
def _anyone() -> Looks:
    return Looks(replace(Sitter.random(np.random.default_rng(0)), matches_table=False), (0, 0, 0))


@cache
def _hand_rims(side: int) -> Points:
    return np.array([_traced(_anyone().hands[curl, side]) for curl in range(CURLS)])


@cache
def _part_rim(kind: BodyPart) -> Points:
    return _traced(_anyone().pictures[kind])


def _traced(sprite: Points) -> Points:
    solid = (sprite[..., 3] > 127).astype(np.uint8)
    rim = max(cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[:, 0]
    points = rim[np.arange(RIM_POINTS) * len(rim) // RIM_POINTS]
    x, y = ((points + 0.5) / solid.shape[::-1]).T
    return np.column_stack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y])
