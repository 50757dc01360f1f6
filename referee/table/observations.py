"""What vision tells tracking about one frame. Places are table millimetres."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from numpy.typing import ArrayLike

from referee.game.cards import Card
from referee.table.geometry import Point, Points, depth_inside

Tint: TypeAlias = tuple[float, float, float]  # blue, green and red, of 255


@dataclass(frozen=True, eq=False)
class FoundCard:
    """A card, or the part of it that shows. In a photo with no table, places are pixels."""

    corners: Points  # clockwise from a short edge
    face_down: bool
    card: Card | None  # None for a back, or for a face that can't be read
    top: bool
    confidence: float

    @cached_property
    def middle(self) -> Point:
        x, y = self.corners.mean(0)
        return float(x), float(y)

    @property
    def name(self) -> str | None:
        return "back" if self.face_down else str(self.card) if self.card else None


@dataclass(frozen=True, eq=False)
class Patch:
    """The cards at rest in one region. Outside it nothing was looked at."""

    region: Points
    cards: tuple[FoundCard, ...]
    hidden: tuple[Points, ...] = ()  # under arms, or moving

    def sees(self, point: ArrayLike) -> bool:
        """Whether a card lying here would have been listed."""
        return depth_inside(self.region, point) >= 0 and all(
            depth_inside(outline, point) < 0 for outline in self.hidden
        )


@dataclass(frozen=True)
class FoundArm:
    tip: Point  # the fingertips
    heading: Point  # a unit vector from wrist to fingers
    player: str | None  # whose seat the arm leads back to
    holding: float  # the chance that it carries a card; telling only while the hand moves
    tint: Tint | None = None  # of the back of the hand


@dataclass(frozen=True)
class SpreadCard:
    """One card of a spread."""

    middle: Point  # of the part that shows
    face_down: bool
    deck: str | None  # None for a face, or for a back that nobody enrolled
    doubtful: bool = False
    rival: str | None = None  # another deck that fits nearly as well


@dataclass(frozen=True)
class FoundSpread:
    """Every card on a table at rest."""

    cards: tuple[SpreadCard, ...]
    unexplained: tuple[Point, ...] = ()  # where a card may have been missed
    t: float = 0.0  # of its frame; a survey takes a while, and comes with a later observation
    alike: tuple[tuple[str, str], ...] = ()  # decks that are too alike to count apart


@dataclass(frozen=True)
class Observation:
    t: float
    arms: tuple[FoundArm, ...] = ()
    patches: tuple[Patch, ...] = ()
    spread: FoundSpread | None = None
    adrift: bool = False  # the camera has moved, and the table could not be found again
