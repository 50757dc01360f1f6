"""The clock on which bots act at once. A routine yields how many seconds each step takes."""

import heapq
import math
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from referee.lab.simulation import arrangements
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.play.timeline import Arm, Handling, Lying, Piece, Stroke, Timeline
from referee.lab.simulation.venue import Venue
from referee.table.geometry import Pose

Routine: TypeAlias = Iterator[float]

ARC_SHARE = 0.13  # of the way that a hand goes, which it rises to clear the cards
CARD_FALL_MM_S2 = 4000  # the air holds a flat card up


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
        self.timeline.changes.append(Handling(self.now, piece, self.lying[piece]))

    def lift(self, piece: Piece) -> None:
        if self.lying.pop(piece, None):
            self.timeline.changes.append(Handling(self.now, piece, None))

    def move(
        self,
        arm: Arm,
        target: Pose,
        piece: Piece | None = None,
        face_up: bool = True,
        seconds: float | None = None,
        height_mm: float = 0.0,
        *,
        over: tuple[Piece, ...] = (),
        palm: bool = False,
        sliding: bool = False,
    ) -> float:
        """Set a hand going, at a human pace unless told, and return how long it will take."""
        now, source = self.now, arm.pose(self.now)
        way_mm = math.dist(source.point, target.point)
        seconds = seconds or (0.17 + way_mm / 1900) * self.rng.uniform(0.85, 1.3) * arm.slowness
        heights = arm.stroke(now).height_mm(now), 0 if sliding else way_mm * ARC_SHARE, height_mm
        if arm.spare:
            piece, over = (piece, (arm.spare,)) if piece else (arm.spare, ())
        arm.strokes.append(
            Stroke(now, now + seconds, source, target, piece, face_up, heights, over, palm)
        )
        return seconds

    def toss(self, arm: Arm, target: Pose) -> float:
        """The held card flies on alone. Returns how long it takes to fall."""
        held, now = arm.stroke(self.now), self.now
        height_mm = held.height_mm(now)
        seconds, heights = math.sqrt(2 * height_mm / CARD_FALL_MM_S2), (height_mm, 10, 0)
        self.timeline.flights.append(
            Stroke(now, now + seconds, held.target, target, held.piece, held.face_up, heights)
        )
        self.let_go(arm)
        return seconds

    def let_go(self, arm: Arm) -> None:
        last = arm.stroke(self.now)
        heights = last.heights[2], 0, last.heights[2]
        at, now = last.target, self.now
        arm.strokes.append(Stroke(now, now, at, at, arm.spare, heights=heights))

    def near(self, pose: Pose, slip_mm: float, twist: float) -> Pose:
        return arrangements.near(self.rng, pose, slip_mm, twist)
