"""What vision tells tracking about one frame. Places are table millimetres."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.game.cards import Card
from referee.table.faces import LEAST_CONFIDENCE, Face, Lettering
from referee.table.geometry import INDEX_TO_MIDDLE_MM, Image, Point, Points, Pose, depth_inside
from referee.table.sight import Sight

Tint: TypeAlias = tuple[float, float, float]  # blue, green and red, of 255


@dataclass(frozen=True, eq=False)
class FoundCard:
    """A card, or the part of it that shows. In a photo with no table, places are pixels."""

    corners: Points  # clockwise from a short edge
    face_down: bool
    card: Card | None  # None for a back, or for a face that can't be read
    top: bool
    confidence: float
    face: Face | None = None  # all that the reader made of it, if it read one

    def lettered(self, lettering: Lettering) -> "FoundCard":
        """Named as a card of a deck in this lettering."""
        if self.face is None:
            return self
        card, chance = lettering.best(self.face)
        return replace(self, card=card if chance >= LEAST_CONFIDENCE else None, confidence=chance)

    @cached_property
    def middle(self) -> Point:
        x, y = self.corners.mean(0)
        return float(x), float(y)

    @property
    def name(self) -> str | None:
        return "back" if self.face_down else str(self.card) if self.card else None


def lettered(cards: Sequence[FoundCard], lettering: Lettering) -> list[FoundCard]:
    """The cards of one picture, named with the help of each other's letters and suits."""
    told = lettering.told_by(card.face for card in cards if card.face)
    tops = [card.face for card in cards if card.face and card.top]
    faces = [c.face and c.face.among(top for top in tops if top is not c.face) for c in cards]
    return [replace(c, face=face).lettered(told) for c, face in zip(cards, faces, strict=True)]


@dataclass(frozen=True, eq=False)
class FoundCorner:
    """The index at one end of a face, lying or not. It stays one object while it looks the same."""

    t: float  # when it was read
    index: Pose
    size: float  # 1 on the table, and more as it nears the lens
    face: Face
    chance: float  # that it is an index at all
    covered: float  # the chance that other cards lie on this end of the card

    @cached_property
    def pose(self) -> Pose:
        """Of the whole card."""
        right, down = INDEX_TO_MIDDLE_MM
        return self.index.moved(right * self.size, down * self.size)


@dataclass(frozen=True, eq=False)
class Cover:
    """Where the table can't be seen: under people, or out of the picture."""

    origin: Point  # the middle of the first cell
    cell_mm: float
    shape: tuple[int, int]
    bits: NDArray[np.uint8]
    outside: "Cover | None" = None  # the part of it that is out of the picture

    @classmethod
    def of(
        cls, mask: Image, origin: Point, cell_mm: float, outside: "Cover | None" = None
    ) -> "Cover":
        return cls(origin, cell_mm, (mask.shape[0], mask.shape[1]), np.packbits(mask), outside)

    def has_people_at(self, point: Point) -> bool:
        return self.hides(point) and not (self.outside and self.outside.hides(point))

    def hides(self, point: Point) -> bool:
        (x, y), (left, top), (height, width) = point, self.origin, self.shape
        row, column = round((y - top) / self.cell_mm), round((x - left) / self.cell_mm)
        if not (0 <= row < height and 0 <= column < width):
            return True
        byte, bit = divmod(row * width + column, 8)
        return bool(self.bits.item(byte) >> (7 - bit) & 1)

    @staticmethod
    def each_hides(covers: Sequence["Cover"], points: ArrayLike) -> NDArray[np.bool_]:
        """For covers that share their cells."""
        origin, cell_mm, (height, width) = covers[0].origin, covers[0].cell_mm, covers[0].shape
        cells = np.rint(np.subtract(points, origin) / cell_mm).astype(int)
        columns, rows = cells[..., 0], cells[..., 1]
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        byte, bit = np.divmod((rows * width + columns) * inside, 8)
        bytes_ = np.array([cover.bits[byte] for cover in covers])
        return np.asarray(((bytes_ >> (7 - bit)) & 1 > 0) | ~inside)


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
    root: Point | None = None  # toward the shoulder, as far as the arm was traced
    chance: float = 1.0  # that it is a hand at all


@dataclass(frozen=True)
class Bringing:
    """A moment at which a card may have reached a pile. Odds are given by their logarithms."""

    player: str
    t: float
    error_s: float  # the standard deviation of `t`
    laid: float  # the odds that it did, and stayed
    beaten: float  # and that it did, and was taken back

    @property
    def odds(self) -> float:
        """That it did, either way."""
        return float(np.logaddexp(self.laid, self.beaten))


class Trouble(StrEnum):
    """Why it is in doubt that a card is there."""

    FAINT = "faint"  # its edge hardly shows
    GLARE = "glare"
    # The rest are of cards that don't show, and so can't be counted.
    STUCK = "stuck"  # under its neighbour
    PILE = "pile"
    COVERED = "covered"
    CUT_OFF = "cut off"
    UNREAD = "unread"  # backs show there, but not as a row
    REPEATED = "repeated"  # a row may be in another photo too

    @property
    def shows(self) -> bool:
        return self in (Trouble.FAINT, Trouble.GLARE)


@dataclass(frozen=True)
class SpreadCard:
    """A place in a spread that may hold a card."""

    middle: Point  # of the part that shows
    face_down: bool
    # The chance that it is each deck's. What these leave is the chance that it matches none.
    decks: dict[str, float] = field(default_factory=dict)
    chance: float = 1.0  # that it is there
    trouble: Trouble = Trouble.FAINT

    @property
    def counted(self) -> bool:
        return self.chance > 0.5 and self.trouble.shows

    @property
    def deck(self) -> str | None:
        """None for a face, or for a back that nobody enrolled."""
        best = max(self.decks, key=self.decks.__getitem__, default=None)
        return best if best and self.decks[best] > 1 - sum(self.decks.values()) else None

    @property
    def risk(self) -> float:
        """The chance that it is wrongly counted, or wrongly left out."""
        return 1 - self.chance * self.decks.get(self.deck or "", 0) if self.counted else self.chance

    def shared(self, owners: Mapping[str, Mapping[str, float]]) -> Self:
        """With players in place of designs. `owners` has the chance that each is a player's."""
        decks: dict[str, float] = {}
        for design, chance in self.decks.items():
            for player, share in owners.get(design, {}).items():
                decks[player] = decks.get(player, 0.0) + chance * share
        return replace(self, decks=decks)


@dataclass(frozen=True)
class RowCard(SpreadCard):
    """How it lies in its row, in widths of the row. That is the same from wherever it is seen."""

    span: tuple[float, float] = (0.0, 0.0)  # along the row
    lean: float = 0.0  # of its edge
    shift: float = 0.0  # to the side


Row: TypeAlias = tuple[RowCard, ...]  # from the bottom up


def runs_across(rows: Sequence[Row]) -> bool:
    """Whether a photo's rows are read from the top down, and not from the left."""
    across, down = (
        sum(abs(r[0].middle[axis] - r[-1].middle[axis]) for r in rows) for axis in (0, 1)
    )
    return across >= down


@dataclass(frozen=True)
class FoundSpread:
    """Every card on a table at rest."""

    cards: tuple[SpreadCard, ...]
    t: float = 0.0  # of its frame; a survey takes a while, and comes with a later observation

    @property
    def counted(self) -> list[SpreadCard]:
        return [card for card in self.cards if card.counted]


@dataclass(frozen=True)
class Observation:
    t: float
    arms: tuple[FoundArm, ...] = ()
    patches: tuple[Patch, ...] = ()
    spread: FoundSpread | None = None
    sight: Sight = field(default_factory=Sight)
    corners: tuple[FoundCorner, ...] = ()  # all that are in sight
    cover: Cover | None = None  # None if this is no frame, but only a survey's result
