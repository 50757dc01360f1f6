"""Which of a seat's piles is its Nertz pile, by where it was dealt and by what is done with it."""

import math
from dataclasses import dataclass

import numpy as np

from referee.game.cards import DECK
from referee.table.geometry import Pose, depth_inside
from referee.table.layouts import seen_from
from referee.tracking.hindsight import Hindsight, roughly
from referee.tracking.nets import Numbers, SignColumns, by_sign
from referee.tracking.sightings import BACK, SQUARELY_MM, Sightings, joined, strongest
from referee.tracking.witnesses import FETCHED_S

AT_PILE_MM = 42.0  # the first work pile may lie close by
NEXT_PILE_MM = (130, 45)  # across and down, to the next pile
ENOUGH = 6  # times that a sign has shown


@dataclass(frozen=True, eq=False)
class DealtPile:
    pose: Pose  # down is toward the player
    places: Numbers  # x + iy, wherever it has crept

    def away_mm(self, seen: Sightings) -> Numbers:
        return np.asarray(abs(seen.place[:, None] - self.places).min(1))


def dealt_piles(hand: Hindsight, seat: int) -> list[DealtPile]:
    """Each place at which a card lay, whether or not it showed at the deal."""
    seen = _lying(hand, seat)
    waiting, piles = seen[np.argsort(seen.first, kind="stable")], []
    while len(waiting):
        near = waiting[abs(waiting.place - waiting.place[0]) < SQUARELY_MM]
        longest = np.argmax(near.last - near.first)
        place = complex(near.place[longest])
        pose = Pose(place.real, place.imag, near.angle[longest])
        turn = math.pi * (seen_from(pose, hand.table.center.mean(0))[1] > 0)
        piles.append(DealtPile(pose.moved(0, 0, turn), crept(hand, seat, place)))
        waiting = waiting[1:][abs(waiting.place[1:] - place) > AT_PILE_MM]
    return piles


def _lying(hand: Hindsight, seat: int) -> Sightings:
    seen = hand.seats[seat]
    return seen[seen.lying & (seen.trust > 0.5) & (seen.last > hand.dealt[seat])]


def crept(hand: Hindsight, seat: int, place: complex) -> Numbers:
    """Each card that leaves a pile may nudge it, and it may be pushed with its top card on it."""
    seen = _lying(hand, seat)
    seen, known = seen[seen.whole & (seen.spell == 0)], np.array([place])
    while True:
        away = abs(seen.place[:, None] - known).min(1)
        tops = seen.card[away < SQUARELY_MM / 2]
        near = (away < SQUARELY_MM / 2) | (np.isin(seen.card, tops) & (away < AT_PILE_MM))
        if not len(more := np.setdiff1d(roughly(seen.place[near]), known)):
            return known
        known = np.append(known, more)


def dealt_signs(piles: list[DealtPile], hand: Hindsight, seat: int, size: int) -> SignColumns:
    """A Nertz pile shows new cards, which turn up elsewhere. It is never refilled or built on."""
    seen, zone, blanks = _lying(hand, seat), hand.table.seats[seat].nertz, hand.blanks
    center = hand.faces[(hand.faces.seat < 0) & (hand.faces.trust > 0.5)]
    at_deal = [
        p for p in piles if seen.first[p.away_mm(seen) < SQUARELY_MM].min() < hand.first_play
    ]
    found = []
    for pile in piles:
        away = pile.away_mm(seen)
        here, apart = seen[away < SQUARELY_MM / 2], seen[away > AT_PILE_MM]
        came = -strongest(here.card, -here.first, len(DECK), -math.inf)
        left = strongest(here.card, here.last, len(DECK), -math.inf)
        shown = np.isfinite(came)
        refilled = strongest(apart.card, apart.first < came[apart.card], len(DECK)) * shown
        others = joined(apart, center)
        soon = abs(others.first - left[others.card] - FETCHED_S / 2) < FETCHED_S
        shed = strongest(others.card, soon, len(DECK)) * (1 - refilled)
        counts = {
            "fresh": (shown - refilled).sum(),
            "refilled": refilled.sum(),
            "shed": shed.sum(),
            "covered": (shown * (1 - shed) * (left < left.max()) * (left > hand.first_play)).sum(),
            "too_many": max(0, shown.sum() - size),
            "built_on": len({*seen.card[(away > SQUARELY_MM / 2) & (away < AT_PILE_MM)]}),
            "turned": len(
                {*blanks.stay[(pile.away_mm(blanks) < SQUARELY_MM) & (blanks.card == BACK)]}
            ),
        }
        offsets = [seen_from(pile.pose, other.pose.point) for other in at_deal if other is not pile]
        sides = {x > 0 for x, y in offsets if abs(x) < NEXT_PILE_MM[0] and abs(y) < NEXT_PILE_MM[1]}
        depth_mm = depth_inside(zone, pile.pose.point)
        found.append(
            {name: math.log1p(min(ENOUGH, count)) for name, count in counts.items()}
            | {
                "at_deal": pile in at_deal,
                "in_zone": depth_mm > 0,
                "by_zone": math.exp(min(0, depth_mm) / AT_PILE_MM),
                "mid_row": len(sides) == 2,
                "set_back": min((y for _, y in offsets), default=0) < -NEXT_PILE_MM[1],
            }
        )
    return by_sign(found)
