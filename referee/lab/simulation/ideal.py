"""A timeline as observations, as a flawless vision layer would report it. Arms still hide cards."""

import math
from collections.abc import Iterator

import numpy as np

from referee.lab.simulation.body import Reach, pointing
from referee.lab.simulation.play.timeline import Lying, TableTop, Timeline
from referee.table.geometry import CARD_LENGTH_MM, POKER_WIDTH_MM, Points, Pose
from referee.table.observations import (
    FoundArm,
    FoundCard,
    FoundSpread,
    Observation,
    Patch,
    SpreadCard,
)

LOOK_EVERY = 3  # frames
STILL_FOR_SURVEY_S = 1.0
TIP_ERROR_MM = 2.0


def observations(
    timeline: Timeline, fps: float = 30.0, start_s: float = 0.0
) -> Iterator[Observation]:
    rng, venue, top = np.random.default_rng(0), timeline.venue, TableTop(timeline)
    showing: list[FoundCard] = []
    changed_at, surveyed = start_s, False
    for number in range(int((timeline.duration_s - start_s) * fps)):
        t = start_s + number / fps
        reaches = [arm.reach(t, venue) for arm in timeline.arms]
        hands = []
        for arm, reach in zip(timeline.arms, reaches, strict=True):
            x, y = reach.tip + rng.normal(0, TIP_ERROR_MM, 2)
            heading = reach.heading[0], reach.heading[1]
            hands.append(FoundArm((x, y), heading, venue.players[arm.seat], bool(arm.held(t))))
        patches, survey = [], None
        if number % LOOK_EVERY == 0:
            if top.advance(t):
                showing = [_observation(lying) for lying in _uncovered(top, 45)]
                changed_at, surveyed = t, False
            patch = Patch(venue.edge, (), tuple(_outline(reach) for reach in reaches))
            seen = tuple(card for card in showing if patch.sees(card.middle))
            patches.append(Patch(patch.region, seen, patch.hidden))
        if not surveyed and t - changed_at > STILL_FOR_SURVEY_S:
            surveyed = True
            survey = FoundSpread(
                tuple(
                    SpreadCard(
                        c.pose.point,
                        not c.face_up,
                        None if c.face_up else venue.players[c.piece.deck],
                    )
                    for c in _uncovered(top, 9)
                ),
                t=t - start_s,
            )
        yield Observation(t - start_s, tuple(hands), tuple(patches), survey)


def _uncovered(top: TableTop, apart_mm: float) -> list[Lying]:
    """The cards that have no later card's middle within `apart_mm` of their own."""
    cards = list(top.cards.values())
    points = np.array([lying.pose.point for lying in cards]).reshape(-1, 2)
    close = np.linalg.norm(points[:, None] - points, axis=2) < apart_mm
    return [
        lying for lying, under in zip(cards, np.triu(close, 1).any(1), strict=True) if not under
    ]


def _observation(lying: Lying) -> FoundCard:
    corners = lying.pose.corners(POKER_WIDTH_MM, CARD_LENGTH_MM)
    card = lying.piece.card if lying.face_up else None
    return FoundCard(corners, not lying.face_up, card, top=True, confidence=0.99)


def _outline(reach: Reach) -> Points:
    x, y = (reach.tip + reach.elbow) / 2
    return Pose(x, y, pointing(reach.heading)).corners(110, math.dist(reach.tip, reach.elbow) + 110)
