"""Hands matched with the cards that move with them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from referee.table.faces import LEAST_CONFIDENCE
from referee.table.observations import FoundArm
from referee.tracking.stays import HELD_MM, Stay

SEEN_CARRYING = 0.95
# A hand hides most of its card, and the people model is shown many empty hands over lying ones.
HOLDING_ODDS = 3.0


def with_cards(arms: Sequence[FoundArm], begun: Sequence[Stay]) -> tuple[FoundArm, ...]:
    """`begun` are the stays of this frame."""
    hands = [
        replace(arm, holding=HOLDING_ODDS * arm.holding / (1 + (HOLDING_ODDS - 1) * arm.holding))
        for arm in arms
    ]
    for stay in begun:
        if not (stay.track.stays[1:] and stay.face and stay.face.clarity > LEAST_CONFIDENCE):
            continue
        near = [
            i for i, hand in enumerate(hands) if math.dist(hand.tip, stay.place) < 1.3 * HELD_MM
        ]
        if len(near) == 1:
            hand = hands[near[0]]
            hands[near[0]] = replace(hand, holding=max(hand.holding, SEEN_CARRYING))
    return tuple(hands)
