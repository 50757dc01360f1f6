"""Where every card and every hand is, at any moment of a simulated game."""

import bisect
import math
from dataclasses import dataclass, field

import numpy as np

from referee.game.cards import Card
from referee.lab.simulation.body import ArmPose
from referee.lab.simulation.play.layouts import LayoutState
from referee.lab.simulation.venue import Venue
from referee.table.geometry import Points, Pose

FLAT_ELBOW_MM = 110
FLAT_SHOULDER_MM = 280
CASCADE_MM = 19  # of each card that shows under the next, in a work pile


@dataclass(frozen=True)
class Piece:
    deck: int
    card: Card


@dataclass(frozen=True)
class Lying:
    piece: Piece
    pose: Pose
    face_up: bool


@dataclass(frozen=True)
class Handling:
    """A piece is put on top of whatever lies there, or picked up if `lying` is None."""

    t: float
    piece: Piece
    lying: Lying | None


@dataclass(frozen=True)
class Stroke:
    """One movement of a hand. Poses are those of the card that it holds, or would hold."""

    start: float
    end: float
    source: Pose
    target: Pose
    piece: Piece | None = None
    face_up: bool = True
    heights: tuple[float, float, float] = (0, 0, 0)  # at the start, added midway, and at the end
    over: tuple[Piece, ...] = ()  # carried on top of `piece`, fanned like a work pile
    palm: bool = False  # the cards lie in the hand, as a stock does

    def _share(self, t: float) -> float:
        share = min(1.0, max(0.0, (t - self.start) / max(self.end - self.start, 1e-6)))
        return share * share * (3 - 2 * share)

    def height_mm(self, t: float) -> float:
        share, (start, arc, end) = self._share(t), self.heights
        return start + (end - start) * share + 4 * arc * share * (1 - share)

    def cards(self, t: float) -> list[Lying]:
        """From the bottom up."""
        pose, pieces = self.pose(t), [self.piece, *self.over] if self.piece else []
        return [
            Lying(piece, pose.moved(0, CASCADE_MM * height), self.face_up)
            for height, piece in enumerate(pieces)
        ]

    def pose(self, t: float) -> Pose:
        share = self._share(t)
        turn = (self.target.angle - self.source.angle + math.pi / 2) % math.pi - math.pi / 2
        return Pose(
            self.source.x + (self.target.x - self.source.x) * share,
            self.source.y + (self.target.y - self.source.y) * share,
            self.target.angle - turn * (1 - share),
        )


@dataclass(eq=False)
class Arm:
    seat: int
    person: int  # partners at one seat look different
    side: int  # 1 for a right arm, -1 for a left
    shoulder: Points
    bend: float
    grip_mm: float  # how far the fingertips stop short of a held card's middle
    rest: Pose
    slowness: float = 1.0
    aside_mm: float = 0.0  # how far to the right of the seat's middle its person sits
    spare: Piece | None = None  # a second card, which stays in the hand whatever else it does
    strokes: list[Stroke] = field(default_factory=list)

    def stroke(self, t: float) -> Stroke:
        index = bisect.bisect_right(self.strokes, t, key=lambda stroke: stroke.start)
        return self.strokes[index - 1] if index else Stroke(0, 0, self.rest, self.rest)

    def pose(self, t: float) -> Pose:
        return self.stroke(t).pose(t)

    def reach(self, t: float, venue: Venue) -> ArmPose:
        point = np.array(self.pose(t).point)
        heading = ArmPose.toward(point, self.shoulder, self.bend).heading
        true = ArmPose.toward(point - heading * self.grip_mm, self.shoulder, self.bend)
        return ArmPose(
            true.tip,
            venue.as_seen(true.elbow, FLAT_ELBOW_MM),
            venue.as_seen(true.shoulder, FLAT_SHOULDER_MM),
        )

    def held(self, t: float) -> Lying | None:
        stroke = self.stroke(t)
        return Lying(stroke.piece, stroke.pose(t), stroke.face_up) if stroke.piece else None


@dataclass
class Timeline:
    venue: Venue
    arms: list[Arm] = field(default_factory=list)
    changes: list[Handling] = field(default_factory=list)
    flights: list[Stroke] = field(default_factory=list)  # of tossed cards
    layouts: list[LayoutState] = field(default_factory=list)
    duration_s: float = 0.0

    def flying(self, t: float) -> list[Stroke]:
        last = bisect.bisect_right(self.flights, t, key=lambda flight: flight.start)
        return [
            flight
            for flight in self.flights[max(0, last - len(self.arms)) : last]
            if t < flight.end
        ]


class TableTop:
    """Plays a timeline's changes forward."""

    def __init__(self, timeline: Timeline) -> None:
        self._changes = timeline.changes
        self._next = 0
        self.cards: dict[Piece, Lying] = {}  # from the bottom up

    def advance(self, t: float) -> list[Pose]:
        """Returns the places that changed."""
        places = []
        while self._next < len(self._changes) and self._changes[self._next].t <= t:
            change = self._changes[self._next]
            self._next += 1
            if gone := self.cards.pop(change.piece, None):
                places.append(gone.pose)
            if change.lying:
                self.cards[change.piece] = change.lying
                places.append(change.lying.pose)
        return places
