"""Whose hand a visit was, and what it did at a pile."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from referee.game.cards import Card
from referee.game.rules import Borrowing, HouseRules
from referee.table.geometry import Point, depth_inside
from referee.table.zones import Table
from referee.tracking.piles import SLIDE_S, Pile, Top
from referee.tracking.tints import STRANGEST
from referee.tracking.visits import GLIMPSE, Visit

REACH_MM = 80  # a hand that stops further from a pile's middle was not at that pile
TOSS_MM = 160  # unless it left a card, which may have been thrown the rest of the way
UNDER_ARM_MM = 240  # or have gone the rest of the way along the underside of an arm
AHEAD_WEIGHT = 0.3  # of a distance along its line, against one to the side
AIM_MM = 30  # how far from the middle a hand that plays usually stops
HIDDEN_ODDS = 2.5  # against a hand having stopped where it went out of sight
TOSS_ODDS = 5.0  # against a throw, when the card can have gone to no nearer pile
STAYED_S = 0.2
FETCHED_WITHIN_S = 1.2
USUAL_REACH_S = 0.5
ZONE_SLACK_MM = 30
LAYOUT_WEIGHT = 1.5  # against 1 for the arm, whose line may cross a neighbour's area
WAY_WEIGHT = 0.9
TINT_WEIGHT = 0.8  # no more, since uneven light changes a hand too
LEAST_WAY_MM = 90  # a shorter stretch points nowhere in particular
CLEAR_LEAD = 0.55
DISSENT = 0.15  # of the frames
SURELY = 0.85
KEPT_IT = 0.9  # a hand this sure to have left with a card did not lay an unseen one
CARRYING_ODDS = 0.7
DEAD_ON = 1.5


@dataclass(frozen=True, eq=False)
class Approach:
    """A visit, as it bears on one pile."""

    visit: Visit
    player: str | None
    lender: str | None
    other_player: str | None  # who else it may well have been
    aim: float  # log odds against its having been meant for this pile, so 0 is dead on
    moved_pile: Card | None  # the top of a whole pile that the hand had just picked up
    from_center: bool  # what it brought had been lying in the center

    @property
    def t(self) -> float:
        return self.visit.arrived

    @property
    def owner(self) -> str | None:
        return self.lender or self.player

    @property
    def earliest(self) -> float:
        """The time of a stop that was not seen is only a guess."""
        return self.t - self.visit.hidden * self.visit.uncertainty_s

    @property
    def set_off(self) -> float:
        origin = self.visit.origin
        return max(origin.left, self.t - FETCHED_WITHIN_S) if origin else self.t - USUAL_REACH_S

    @property
    def laid(self) -> float:
        """Log odds that it left a card here."""
        return _odds(self.visit.brought) - _odds(self.visit.took) - self.aim

    @property
    def kept(self) -> bool:
        """Whether it was clearly seen to go away with a card."""
        return self.visit.took > KEPT_IT and len(self.visit.holding_out) >= GLIMPSE

    @property
    def from_nowhere(self) -> bool:
        """It was hardly seen coming or going, and so may be no hand at all."""
        visit = self.visit
        return visit.origin is None and len(visit.holding_in) + len(visit.holding_out) < GLIMPSE

    @property
    def offered(self) -> bool:
        """Whether it came to this pile with a card, whatever became of the card."""
        visit = self.visit
        stayed = visit.left - self.t > STAYED_S or (self.kept and visit.turned_back)
        if visit.hidden and (not stayed or len(visit.holding_in) < GLIMPSE):
            return False
        if self.from_nowhere:
            return False
        carrying = _odds(visit.brought) + max(0, _odds(visit.took))
        # A hand may cover its card. Straight from a pick-up to the pile, it hardly came for less.
        direct = self.aim < DEAD_ON and self.t - self.set_off < FETCHED_WITHIN_S
        fetched = direct and visit.origin is not None and visit.origin.took > 0.5
        return self.aim < 4 and carrying > (0 if fetched else CARRYING_ODDS)


def _odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def approaches(
    piles: Sequence[Pile], visits: Sequence[Visit], table: Table, rules: HouseRules
) -> dict[Pile, list[Approach]]:
    found: dict[Pile, list[Approach]] = {pile: [] for pile in piles}
    lives = [(pile, pile.born, pile.ended or math.inf) for pile in piles]
    for visit in sorted(visits, key=lambda visit: visit.arrived):
        t = visit.arrived
        tossed = visit.leaves and table.in_center(visit.place)
        reach_mm = TOSS_MM if tossed else REACH_MM * (1.5 if visit.hidden else 1)
        reach_mm = UNDER_ARM_MM if tossed and visit.hidden else reach_mm
        near = {
            pile: distance
            for pile, _, ended in lives
            if t < ended and (distance := _distance(visit, pile)) < reach_mm
        }
        if not near:
            continue
        there = [near[pile] for pile, born, _ in lives if pile in near and born < t + 2]
        players = _players(visit, visits, table, rules)
        moved_pile = _moved_pile(visit, piles)
        slid = bool(visit.origin and visit.origin.takes and table.in_center(visit.origin.place))
        for pile, distance in near.items():
            aim = (2 * distance**2 - min([distance, *there]) ** 2) / (2 * AIM_MM**2)
            aim = HIDDEN_ODDS + aim / 3 if visit.hidden else aim
            if tossed and distance <= min(there, default=0):
                aim = min(aim, TOSS_ODDS)
            found[pile].append(Approach(visit, *players, aim, moved_pile, slid))
    return found


def _distance(visit: Visit, pile: Pile) -> float:
    """A hand that goes out of sight with a card goes on, so what lies ahead of it is nearer."""
    distance = pile.distance_at(visit.arrived, visit.place)
    if not (visit.hidden and visit.came_by and visit.brought > 0.5):
        return distance
    way = math.dist(visit.came_by, visit.place)
    if way < LEAST_WAY_MM or len(visit.holding_in) < GLIMPSE:
        return distance
    ahead = (pile.distance_at(visit.arrived, visit.came_by) ** 2 - way**2 - distance**2) / (2 * way)
    ahead = min(max(ahead, 0), distance)
    return math.sqrt(distance**2 - (1 - AHEAD_WEIGHT**2) * ahead**2)


def laid_nowhere(
    visits: Sequence[Visit], piles: Sequence[Pile], table: Table, rules: HouseRules
) -> list[tuple[float, str]]:
    """When, and by whom, a card from a layout was left in the center where none has shown."""
    return [
        (visit.arrived, player)
        for visit in visits
        if visit.brought > SURELY > 1 - SURELY > visit.took
        and not (visit.hidden or (visit.origin and table.in_center(visit.origin.place)))
        and all(pile.distance_at(visit.arrived, visit.place) > REACH_MM for pile in piles)
        and table.in_center(visit.place)
        and (player := _players(visit, visits, table, rules)[0])
    ]


def _moved_pile(visit: Visit, piles: Sequence[Pile]) -> Card | None:
    origin = visit.origin
    if origin is None or visit.arrived - origin.left > 2 * FETCHED_WITHIN_S:
        return None
    for pile in piles:
        last, was_a_pile = pile.readings[-1], pile.standing or pile.began_with_ace
        went_then = last.top == Top.GONE and 0 < last.first_seen - origin.arrived < SLIDE_S
        if was_a_pile and went_then and math.dist(origin.place, pile.place) < REACH_MM:
            return pile.last_card
    return None


def _players(
    visit: Visit, visits: Sequence[Visit], table: Table, rules: HouseRules
) -> tuple[str | None, str | None, str | None]:
    """The player, the lender and the other possible player.

    The witnesses are the seat that the arm leads to, where the hand came from and went, and
    its color.
    """
    total = visit.votes.total()
    shares = {player: votes / total for player, votes in visit.votes.items()}
    origin, source = visit.last_stop, None
    if origin and visit.arrived - origin.left < FETCHED_WITHIN_S:
        seat = table.nearest_seat(origin.place)
        source = seat.name if depth_inside(seat.area, origin.place) > -ZONE_SLACK_MM else None
        for player, votes in () if source else origin.votes.items():
            shares[player] = shares.get(player, 0) + votes / origin.votes.total()
    if source and rules.borrowing == Borrowing.ALLOWED and shares.get(source, 0) < CLEAR_LEAD:
        return max(shares, key=shares.__getitem__, default=source), source, None
    if source:
        shares[source] = shares.get(source, 0) + LAYOUT_WEIGHT
    for way in (None if source else visit.came_by, visit.went_by):
        if way and (toward := _seat_toward(visit.place, way, table)):
            shares[toward] = shares.get(toward, 0) + WAY_WEIGHT
    if not shares:
        return None, None, None
    shares = {
        player: shares.get(player, 0) - TINT_WEIGHT * visit.strangeness.get(player, 0)
        for player in table.players
        if player in shares or visit.strangeness
    }
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    contested = ranked[1:] and shares[ranked[0]] - shares[ranked[1]] < CLEAR_LEAD
    if (
        ranked[1:]
        and not source
        and visit.votes[ranked[1]] > DISSENT * total
        and visit.strangeness.get(ranked[1], 0) < STRANGEST
    ):
        # An arm that lies along a neighbour's passes for that neighbour's second hand.
        contested = contested or any(
            other is not visit
            and abs(other.arrived - visit.arrived) < USUAL_REACH_S
            and other.votes[ranked[0]] > other.votes.total() / 2
            for other in visits
        )
    return ranked[0], None, ranked[1] if contested else None


@lru_cache(maxsize=4096)  # a hand is judged afresh many times
def _seat_toward(place: Point, by: Point, table: Table) -> str | None:
    """The layout that a straight line from `place` through `by` runs into."""
    if (length := math.dist(place, by)) < LEAST_WAY_MM:
        return None
    line = np.add(by, np.outer(np.arange(0, 900, 40), np.subtract(by, place) / length))
    seats = (s.name for point in line for s in table.seats if depth_inside(s.area, point) > 20)
    return next(seats, None)
