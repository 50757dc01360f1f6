"""A survey of the table as each player's center and Nertz counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.game.events import Spread, Tally
from referee.table.geometry import Point, depth_inside
from referee.table.observations import FoundSpread, SpreadCard
from referee.table.zones import Seat, Table

NEXT_IN_ROW_MM = 72  # the furthest apart that two overlapping cards' showing parts lie
OVERRUN_MM = 70  # a slid-out Nertz pile may run this far out of its zone
SAME_SPOT_MM = 8
WIDER = "spread that row wider"


@dataclass(frozen=True)
class NertzFit:
    """The cards in all Nertz zones, as evidence that the picture lies rightly on the table."""

    own: int  # backs of the seat's deck
    foreign: int  # backs of another seat's
    extra_faces: int  # beyond each pile's top card

    @property
    def strays(self) -> int:
        return self.foreign + self.extra_faces


def nertz_fit(survey: FoundSpread, table: Table) -> NertzFit:
    others = [card for card in survey.cards if not table.in_center(card.middle)]
    piles = [(seat, _nertz_pile(others, seat)) for seat in table.seats]
    return NertzFit(
        sum(card.deck == seat.name for seat, pile in piles for card in pile),
        sum(_foreign(pile, survey, seat) for seat, pile in piles),
        sum(max(0, sum(not card.face_down for card in pile) - 1) for _, pile in piles),
    )


def count_survey(t: float, survey: FoundSpread, table: Table) -> Spread:
    center = [card for card in survey.cards if table.in_center(card.middle)]
    others = [card for card in survey.cards if card not in center]
    shared = _center_doubt(center, survey, table)
    mixable = [*survey.alike, *((card.deck, card.rival) for card in center if card.rival)]
    tallies = []
    for seat in table.seats:
        own = [card for card in center if card.deck == seat.name]
        weak = [c for c in center if (c.doubtful or c.rival) and seat.name in (c.deck, c.rival)]
        weak += [
            c for c in survey.faint if c.deck in (seat.name, None) and table.in_center(c.middle)
        ]
        doubt = weak and f"check the backs at the {where(weak[0].middle, table)}, or {WIDER}"
        pile = _nertz_pile(others, seat)
        pile_doubt = _nertz_doubt(pile, survey, seat)
        lookalikes = tuple(
            other
            for other in table.players
            if (seat.name, other) in mixable or (other, seat.name) in mixable
        )
        tallies.append(
            Tally(seat.name, len(own), len(pile), shared or doubt or None, pile_doubt, lookalikes)
        )
    unknown = sum(card.face_down and card.deck is None for card in center)
    return Spread(t, tuple(tallies), unknown)


def count_photos(surveys: Sequence[tuple[FoundSpread, Table]]) -> Spread:
    """Each photo shows other center cards; a Nertz pile may be in any or all of them."""
    parts = [count_survey(0, survey, table) for survey, table in surveys]
    layouts = [[c for c in survey.cards if table.in_center(c.middle)] for survey, table in surveys]
    distinct = [
        part
        for index, part in enumerate(parts)
        if not any(_same_layout(layouts[index], earlier) for earlier in layouts[:index])
    ]
    tallies = []
    for index in range(len(parts[0].tallies)):
        piles = [part.tallies[index] for part in parts]
        best = max(piles, key=lambda tally: (tally.nertz_left, not tally.nertz_doubt))
        if len({tally.nertz_left for tally in piles if tally.nertz_left > 1}) > 1:
            best = replace(best, nertz_doubt="the photos disagree about the Nertz pile")
        shares = [part.tallies[index] for part in distinct]
        doubt = next((tally.center_doubt for tally in shares if tally.center_doubt), None)
        if not any(part.total for part in distinct):
            doubt = "no backs were found in the center; slide the cards out face down"
        tallies.append(
            replace(best, center=sum(tally.center for tally in shares), center_doubt=doubt)
        )
    return Spread(0, tuple(tallies), sum(part.unknown for part in distinct))


def where(point: Point, table: Table) -> str:
    """A place in the center, as the picture shows it."""
    low, high = table.center.min(0), table.center.max(0)
    column, row = np.clip(3 * (point - low) / (high - low), 0, 2).astype(int)
    words = ("top", "", "bottom")[row], ("left", "", "right")[column]
    return f"{' '.join(words).strip() or 'middle'} of the center"


def _same_layout(one: list[SpreadCard], other: list[SpreadCard]) -> bool:
    repeats = sum(
        any(a.deck == b.deck and math.dist(a.middle, b.middle) < SAME_SPOT_MM for b in other)
        for a in one
    )
    return repeats > 0.8 * max(len(one), len(other))


def _center_doubt(center: list[SpreadCard], survey: FoundSpread, table: Table) -> str | None:
    """A doubt that touches everyone, since the cards in question could be anyone's."""
    for point in survey.unexplained:
        if table.in_center(point):
            return f"a hand hides the {where(point, table)}"
    for card in center:
        if not card.face_down:
            return f"a card lies face up at the {where(card.middle, table)}; turn it over"
        if card.deck is None:
            return f"a back at the {where(card.middle, table)} matches no deck"
    return None


def _nertz_pile(cards: list[SpreadCard], seat: Seat) -> list[SpreadCard]:
    pile = [card for card in cards if depth_inside(seat.nertz, card.middle) >= 0]
    outside = [c for c in cards if -OVERRUN_MM < depth_inside(seat.nertz, c.middle) < 0]
    for card in pile:  # grows as the row is followed out of the zone
        for other in outside:
            in_row = math.dist(card.middle, other.middle) < NEXT_IN_ROW_MM
            ends_row = card.face_down and all(c.face_down for c in pile)
            if in_row and other not in pile and (other.face_down or ends_row):
                pile.append(other)
    return pile


def _foreign(pile: list[SpreadCard], survey: FoundSpread, seat: Seat) -> int:
    """Backs that are clearly another player's."""
    mixable = {seat.name, None, *(d for pair in survey.alike if seat.name in pair for d in pair)}
    return sum(c.deck not in mixable and not c.doubtful and c.rival != seat.name for c in pile)


def _nertz_doubt(pile: list[SpreadCard], survey: FoundSpread, seat: Seat) -> str | None:
    if any(depth_inside(seat.nertz, point) >= 0 for point in survey.unexplained):
        return "a hand hides the Nertz pile"
    if 2 * _foreign(pile, survey, seat) > sum(card.face_down for card in pile):
        return "the Nertz pile has another player's backs; check who sits where"
    if len(pile) == 1:
        return "the Nertz pile shows one card; if it is squared up, slide it out"
    missed = (
        depth_inside(seat.nertz, faint.middle) >= 0
        or math.dist(faint.middle, card.middle) < NEXT_IN_ROW_MM / 2
        for faint in survey.faint
        for card in pile
    )
    if any(card.doubtful for card in pile) or any(missed):
        return "check the Nertz pile, and slide it out further"
    return None
