"""The rows of a picture, read along their courses: every place that may hold a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial import KDTree
from scipy.special import expit

from referee.files import model_file
from referee.table.geometry import CARD_LENGTH_MM, USUAL_WIDTH_MM, Image, Points, project, rectangle
from referee.table.observations import RowCard, Trouble
from referee.vision import model_io
from referee.vision.backs.courses import Tracing
from referee.vision.backs.decoding import LEAST_CARD_CHANCE, Decoded, weights_for
from referee.vision.backs.likeness import cut_strip
from referee.vision.backs.ribbons import Course
from referee.vision.backs.sequence import CELLS_A_WIDTH, evidence_of
from referee.vision.model_io import (
    RIBBON_CELL,
    RIBBON_PX,
    RIBBON_PX_A_WIDTH,
    ROW_PX,
    STRIP_DEPTH,
    Beneath,
)

LEAST_ROW = 0.005
HIDDEN_SPAN = 0.25  # widths, for showing a place where cards can't be seen
CLEARLY_BACKS = 0.8  # the tracer's chance; a patterned cloth often reaches a half
LEAST_UNREAD_CELLS = 8  # of the tracer's; a card covers about 45


@dataclass(frozen=True, eq=False)
class Lying:
    """A card that may lie in a row. Places are the picture's pixels."""

    card: RowCard
    corners: Points  # of the part that shows, clockwise from its own edge
    back: float = 1.0  # the chance that it is face down
    whole: bool = False
    sideways: bool = False
    strip: Image | None = None  # by which its deck is told

    @property
    def card_px(self) -> float:
        """How long a whole card is there."""
        edge_px = float(np.linalg.norm(self.corners[1] - self.corners[0]))
        return edge_px if self.sideways else edge_px * CARD_LENGTH_MM / USUAL_WIDTH_MM


@dataclass(frozen=True, eq=False)
class ReadRow:
    columns: Course  # of its ribbon, along which the cards' spans are measured
    cards: list[Lying]  # from the bottom up

    @property
    def length(self) -> float:
        return len(self.columns.middles) / RIBBON_PX_A_WIDTH

    @property
    def backs(self) -> list[Lying]:
        return [lying for lying in self.cards if lying.card.counted and lying.card.face_down]


def read_rows(picture: Image, tracing: Tracing, courses: Sequence[Course]) -> list[ReadRow]:
    """A ribbon runs on beyond its row, so each card is kept only from the course nearest to it."""
    rows: list[ReadRow] = []
    if ribbons := evidence_of(picture, tracing, courses):
        lines = [r.course.at(np.arange(0, r.course.along[-1], 0.05)).middles for r in ribbons]
        nearest = KDTree(np.vstack(lines))
        whose = np.repeat(range(len(lines)), [len(line) for line in lines])
        for number, evidence in enumerate(ribbons):
            decoded = Decoded(evidence, weights_for(model_file("ribbon")))
            reading = _Reading(picture, decoded)
            own = [
                cut
                for cut in decoded.possible()
                if whose[nearest.query(reading.corners(decoded.host(cut)).mean(0))[1]] == number
            ]
            rows += reading.rows(own)
    return [*rows, *_unread(tracing, rows)]


class _Reading:
    """One ribbon's cards, as they lie in the picture."""

    def __init__(self, picture: Image, decoded: Decoded) -> None:
        self._picture, self._decoded = picture, decoded
        self._ribbon, self._places = decoded.cuts.ribbon, decoded.cuts.places
        self._depth_px = STRIP_DEPTH * np.array(
            [RIBBON_PX_A_WIDTH * decoded.foreshortening(), ROW_PX]
        )

    def _outline(self, cut: int) -> Points:
        first, last = self._decoded.cuts.edges[[cut, self._decoded.end(cut)]]
        return np.roll([*first[::-1], *last], 2 * int(self._decoded.opens(cut).argmax()), 0)

    def corners(self, cut: int) -> Points:
        return self._ribbon.to_picture(self._outline(cut))

    def _strip(self, cut: int) -> Image:
        outline = self._outline(cut)
        x, y = (outline[1] - outline[0]) / (RIBBON_PX_A_WIDTH, ROW_PX)
        rim = np.vstack([outline[:2], outline[1::-1] + self._depth_px * (-y, x)])
        to_picture = self._ribbon.to_picture
        return cut_strip(self._picture, to_picture(rim), to_picture(outline[2:]))

    def rows(self, cuts: Sequence[int]) -> Iterator[ReadRow]:
        """Cards that touch are one row."""
        decoded, reached = self._decoded, None
        runs: list[list[int]] = [[]]
        for cut in cuts:
            if decoded.is_likely(cut):
                runs += [[]] if reached and cut > reached else []
                reached = decoded.end(cut)
            runs[-1].append(cut)
        return (self._row(run) for run in runs if decoded.chances[run].sum() > LEAST_ROW)

    def _row(self, run: list[int]) -> ReadRow:
        decoded, columns, cards = self._decoded, self._ribbon.columns, []
        strips = {host: self._strip(host) for host in set(map(decoded.host, run))}
        sideways = decoded.lie_sideways(run)
        for cut in run:
            card = self._lying(cut, sideways, strips[decoded.host(cut)])
            cards += [card, *self._hidden(cut, card)] if decoded.is_likely(cut) else [card]
        if sum(decoded.opens(cut) @ (1, -1) for cut in run if decoded.is_likely(cut)) < 0:
            length, columns = len(columns.middles) / RIBBON_PX_A_WIDTH, columns.reversed()
            cards = [_turned(lying, length) for lying in cards]
        return ReadRow(columns, sorted(cards, key=lambda lying: lying.card.span))

    def _lying(self, cut: int, sideways: bool, strip: Image) -> Lying:
        decoded, outline, corners = self._decoded, self._outline(cut), self.corners(cut)
        mean, back, (x, y) = decoded.mean(cut), decoded.back(cut), corners.mean(0).tolist()
        first, last = (self._places[[cut, decoded.end(cut)]] / CELLS_A_WIDTH).tolist()
        across, down = outline[1] - outline[0]
        card = RowCard(
            (x, y),
            back > 0.5,
            chance=float(decoded.chances[cut]),
            trouble=Trouble.GLARE if mean[model_io.GLARE] > 0 else Trouble.FAINT,
            span=(first, last),
            lean=float(across / RIBBON_PX_A_WIDTH * np.sign(down)),
            shift=float((outline[:2, 1].mean() - (RIBBON_PX - 1) / 2) / ROW_PX),
        )
        return Lying(card, corners, back, decoded.is_whole(cut), sideways, strip)

    def _hidden(self, cut: int, lying: Lying) -> Iterator[Lying]:
        """Cards that may be under this one, or under something at either side of it."""
        decoded, card = self._decoded, lying.card
        (first, last), end = card.span, decoded.end(cut)
        before, after = decoded.cover(cut)
        for trouble, chance, span in (
            (Trouble.STUCK, decoded.beneath(cut, Beneath.CARD), card.span),
            (Trouble.PILE, decoded.beneath(cut, Beneath.PILE), card.span),
            (self._cover_at(cut), before, (first - HIDDEN_SPAN, first)),
            (self._cover_at(end), after, (last, last + HIDDEN_SPAN)),
        ):
            if (chance := float(chance * card.chance)) > LEAST_CARD_CHANCE:
                hidden = replace(card, chance=chance, trouble=trouble, span=span)
                yield Lying(hidden, lying.corners, lying.back)

    def _cover_at(self, cut: int) -> Trouble:
        x, reach = self._places[cut] * RIBBON_CELL, HIDDEN_SPAN * RIBBON_PX_A_WIDTH / 2
        around = rectangle(x - reach, 0.3 * RIBBON_PX, x + reach, 0.7 * RIBBON_PX)
        around = self._ribbon.to_picture(around)
        inside = (around >= 0).all() and (around < self._picture.shape[1::-1]).all()
        return Trouble.COVERED if inside else Trouble.CUT_OFF


def _turned(lying: Lying, length: float) -> Lying:
    card, (first, last) = lying.card, lying.card.span
    return replace(
        lying, card=replace(card, span=(length - last, length - first), shift=-card.shift)
    )


def _unread(tracing: Tracing, rows: Sequence[ReadRow]) -> Iterator[ReadRow]:
    """Patches where the tracer sees backs, and no ribbon found a card."""
    backs = expit(tracing.answer[model_io.BACKS])
    read, to_cells = np.zeros(backs.shape, np.uint8), np.linalg.inv(tracing.to_picture)
    for lying in (lying for row in rows for lying in row.cards if lying.card.counted):
        cv2.fillConvexPoly(read, project(to_cells, lying.corners).round().astype(np.int32), (1,))
    left = (backs > CLEARLY_BACKS) & (cv2.dilate(read, np.ones((3, 3), np.uint8)) == 0)
    _, patches, boxes, _ = cv2.connectedComponentsWithStats(left.astype(np.uint8))
    for number, (x, y, width, height, cells) in enumerate(boxes[1:], 1):
        if cells >= LEAST_UNREAD_CELLS:
            corners = project(
                tracing.to_picture, rectangle(x - 2, y - 2, x + width + 1, y + height + 1)
            )
            ends = corners[[[0, 3], [1, 2]]]
            course = Course(ends.mean(1), (ends[:, 1] - ends[:, 0]) / 2)
            card = RowCard(
                (float(corners[:, 0].mean()), float(corners[:, 1].mean())),
                True,
                chance=float(backs[patches == number].mean()),
                trouble=Trouble.UNREAD,
                span=(0.0, float(course.along[-1])),
            )
            columns = course.at(np.arange(0, course.along[-1], 1 / RIBBON_PX_A_WIDTH))
            yield ReadRow(columns, [Lying(card, corners)])
