"""The clock on which bots act at once. A routine yields how many seconds each step takes."""

import heapq
import math
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.timeline import Arm, Change, Lying, Piece, Stroke, Timeline
from referee.lab.simulation.venue import Venue
from referee.table.geometry import Pose

Routine: TypeAlias = Iterator[float]


class Stage:
    def __init__(self, rng: Rng, venue: Venue) -> None:
        self.rng = rng
        self.timeline = Timeline(venue)
        self.now = 0.0
        self.lying: dict[Piece, Lying] = {}
        self._waiting: list[tuple[float, int, Routine]] = []
        self._started = 0

    def start(self, routine: Routine) -> None:
        self._started += 1
        heapq.heappush(self._waiting, (self.now, self._started, routine))

    def run(self, routines: Iterable[Routine]) -> None:
        """Run these side by side until all have ended."""
        for routine in routines:
            self.start(routine)
        while self._waiting:
            self.now, order, routine = heapq.heappop(self._waiting)
            if (seconds := next(routine, None)) is not None:
                heapq.heappush(self._waiting, (self.now + seconds, order, routine))
        self.timeline.duration_s = self.now

    def pause(self, seconds: float) -> None:
        self.run([iter([seconds])])

    def put(self, piece: Piece, pose: Pose, face_up: bool = True) -> None:
        self.lying[piece] = Lying(piece, pose, face_up)
        self.timeline.changes.append(Change(self.now, piece, self.lying[piece]))

    def lift(self, piece: Piece) -> None:
        if self.lying.pop(piece, None):
            self.timeline.changes.append(Change(self.now, piece, None))

    def move(
        self,
        arm: Arm,
        target: Pose,
        piece: Piece | None = None,
        face_up: bool = True,
        seconds: float | None = None,
    ) -> float:
        """Set a hand going, at a human pace unless told, and return how long it will take."""
        source = arm.stroke(self.now).pose(self.now)
        usual_s = 0.17 + math.dist(source.point, target.point) / 1900
        seconds = seconds or usual_s * self.rng.uniform(0.85, 1.3)
        arm.strokes.append(Stroke(self.now, self.now + seconds, source, target, piece, face_up))
        return seconds

    def let_go(self, arm: Arm) -> None:
        at = arm.stroke(self.now).target
        arm.strokes.append(Stroke(self.now, self.now, at, at))

    def near(self, pose: Pose, slip_mm: float, twist: float) -> Pose:
        return pose.moved(*self.rng.normal(0, (slip_mm, slip_mm, twist)).tolist())
