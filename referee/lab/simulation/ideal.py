"""A timeline as observations, as a flawless vision layer would report it. Arms still hide cards."""

import itertools
import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.lab.simulation.body import ArmPose, pointing
from referee.lab.simulation.play.timeline import Lying, TableTop, Timeline
from referee.table.faces import Face
from referee.table.geometry import CARD_LENGTH_MM, INDEX_TO_MIDDLE_MM, POKER_WIDTH_MM, Points, Pose
from referee.table.observations import (
    Cover,
    FoundArm,
    FoundCard,
    FoundCorner,
    FoundSpread,
    Observation,
    Patch,
    SpreadCard,
)

LOOK_EVERY = 3  # frames
SURVEYED_AFTER_S = 1.0
TIP_JITTER_MM = 2.0
COVER_CELL_MM = 10.0
GRIPPED_MM = 25.0  # from the fingertips, as far as they hide a card that they hold


def observations(
    timeline: Timeline, fps: float = 30.0, start_s: float = 0.0
) -> Iterator[Observation]:
    """An arm belongs to the seat that it leads back to."""
    rng, venue, top = np.random.default_rng(0), timeline.venue, TableTop(timeline)
    table = venue.table
    showing: list[FoundCard] = []
    open_corners: dict[tuple[Lying, int], FoundCorner] = {}
    changed_at, surveyed = start_s, False
    for number in range(int((timeline.duration_s - start_s) * fps)):
        t = start_s + number / fps
        reaches = [arm.reach(t, venue) for arm in timeline.arms]
        hands = []
        for arm, reach in zip(timeline.arms, reaches, strict=True):
            seat = table.nearest_seat(reach.shoulder).name
            x, y = reach.tip + rng.normal(0, TIP_JITTER_MM, 2)
            heading = reach.heading[0], reach.heading[1]
            hands.append(FoundArm((x, y), heading, seat, bool(arm.held(t))))
        patches, survey = [], None
        if top.advance(t):
            showing = [_observation(lying) for lying in _uncovered(top, 45)]
            open_corners = {
                (lying, end): open_corners.get((lying, end)) or _corner(lying, end, t - start_s)
                for lying, end in _open_ends(top)
            }
            changed_at, surveyed = t, False
        arms = tuple(_outline(reach) for reach in reaches)
        cover = _cover(arms, venue.edge)
        places = np.reshape([corner.index.point for corner in open_corners.values()], (-1, 2))
        corners = [
            *itertools.compress(open_corners.values(), ~Cover.each_hides([cover], places)[0])
        ]
        corners += _carried(timeline, reaches, t, t - start_s)
        if number % LOOK_EVERY == 0:
            patch = Patch(venue.edge, (), arms)
            seen = tuple(card for card in showing if patch.sees(card.middle))
            patches.append(Patch(patch.region, seen, patch.hidden))
        if not surveyed and t - changed_at > SURVEYED_AFTER_S:
            surveyed = True
            survey = FoundSpread(
                tuple(
                    SpreadCard(
                        c.pose.point,
                        not c.face_up,
                        {} if c.face_up else {venue.players[c.piece.deck]: 1.0},
                    )
                    for c in _uncovered(top, 9)
                ),
                t=t - start_s,
            )
        yield Observation(
            t - start_s, tuple(hands), tuple(patches), survey, corners=(*corners,), cover=cover
        )


def _uncovered(top: TableTop, apart_mm: float) -> list[Lying]:
    """The cards that have no later card's middle within `apart_mm` of their own."""
    cards = list(top.cards.values())
    points = np.array([lying.pose.point for lying in cards]).reshape(-1, 2)
    close = np.linalg.norm(points[:, None] - points, axis=2) < apart_mm
    return [
        lying for lying, under in zip(cards, np.triu(close, 1).any(1), strict=True) if not under
    ]


def _open_ends(top: TableTop) -> list[tuple[Lying, int]]:
    """The ends of faces whose index is under no later card."""
    cards = list(top.cards.values())
    poses = np.reshape([(c.pose.x, c.pose.y, c.pose.angle) for c in cards], (-1, 3))
    middles, turns = poses[:, 0] + 1j * poses[:, 1], np.exp(1j * poses[:, 2])
    indices = middles - np.outer((1, -1), turns * complex(*INDEX_TO_MIDDLE_MM))
    offsets = (indices[..., None] - middles) / turns
    under = (abs(offsets.real) < POKER_WIDTH_MM / 2) & (abs(offsets.imag) < CARD_LENGTH_MM / 2)
    ends = np.argwhere(~np.triu(under, 1).any(2)).tolist()
    return [(cards[number], end) for end, number in ends if cards[number].face_up]


def _corner(card: Lying, end: int, t: float) -> FoundCorner:
    index = card.pose.moved(0, 0, math.pi * end).moved(*np.negative(INDEX_TO_MIDDLE_MM).tolist())
    return FoundCorner(t, index, 1.0, Face.of(card.piece.card), chance=1.0, covered=0.0)


def _carried(
    timeline: Timeline, reaches: Sequence[ArmPose], t: float, read_at: float
) -> Iterator[FoundCorner]:
    """The end of each card that sticks out beyond the fingers."""
    for arm, reach in zip(timeline.arms, reaches, strict=True):
        if (card := arm.held(t)) and card.face_up:
            ends = [_corner(card, end, read_at) for end in range(2)]
            far = max(ends, key=lambda corner: float(reach.heading @ corner.index.point))
            if math.dist(far.index.point, reach.tip) > GRIPPED_MM:
                yield far


def _cover(arms: Sequence[Points], edge: Points) -> Cover:
    low = edge.min(0)
    mask = np.zeros((np.ptp(edge, axis=0)[::-1] / COVER_CELL_MM + 2).astype(int), np.uint8)
    for arm in arms:
        cv2.fillConvexPoly(mask, ((arm - low) / COVER_CELL_MM).round().astype(np.int32), (1,))
    return Cover.of(mask, (low[0], low[1]), COVER_CELL_MM)


def _observation(lying: Lying) -> FoundCard:
    corners = lying.pose.corners(POKER_WIDTH_MM, CARD_LENGTH_MM)
    card = lying.piece.card if lying.face_up else None
    return FoundCard(corners, not lying.face_up, card, True, 0.99, Face.of(card) if card else None)


def _outline(reach: ArmPose) -> Points:
    x, y = (reach.tip + reach.elbow) / 2
    return Pose(x, y, pointing(reach.heading)).corners(110, math.dist(reach.tip, reach.elbow) + 110)
