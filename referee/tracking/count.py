"""A survey of the table as each player's center and Nertz counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.game.events import Spread, Tally
from referee.table.geometry import Point, depth_inside
from referee.table.observations import FoundSpread, SpreadCard
from referee.table.zones import Seat, Table
from referee.tracking.reckoning import (
    Reckoning,
    advice,
    deck_reckoned,
    in_doubt,
    pile_advice,
    pile_reckoned,
)

NEXT_IN_ROW_MM = 72  # the furthest apart that two overlapping cards' showing parts lie
OVERRUN_MM = 70  # a slid-out Nertz pile may run this far out of its zone
SAME_SPOT_MM = 8
RIVAL = 0.02  # a deck with this much of a chance is not ruled out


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
    others = [card for card in survey.counted if not table.in_center(card.middle)]
    piles = [(seat, _nertz_pile(others, seat)) for seat in table.seats]
    return NertzFit(
        sum(card.deck == seat.name for seat, pile in piles for card in pile),
        sum(_foreign(pile, seat) for seat, pile in piles),
        sum(max(0, sum(not card.face_down for card in pile) - 1) for _, pile in piles),
    )


def count_survey(t: float, survey: FoundSpread, table: Table) -> Spread:
    center = [card for card in survey.cards if table.in_center(card.middle)]
    return _spread(t, [(card, table) for card in center], [(survey, table)])


def count_photos(surveys: Sequence[tuple[FoundSpread, Table]]) -> Spread:
    """Each photo shows other center cards; a Nertz pile may be in any or all of them."""
    layouts = [[c for c in survey.cards if table.in_center(c.middle)] for survey, table in surveys]
    center = [
        (card, table)
        for index, (layout, (_, table)) in enumerate(zip(layouts, surveys, strict=True))
        if not any(_same_layout(layout, earlier) for earlier in layouts[:index])
        for card in layout
    ]
    spread = _spread(0, center, surveys)
    if spread.total:
        return spread
    doubt = "no backs were found in the center; slide the cards out face down"
    tallies = (replace(tally, center_doubt=doubt, center_chance=None) for tally in spread.tallies)
    return replace(spread, tallies=tuple(tallies))


def _spread(
    t: float,
    center: Sequence[tuple[SpreadCard, Table]],
    surveys: Sequence[tuple[FoundSpread, Table]],
) -> Spread:
    cards, players = [card for card, _ in center], surveys[0][1].players
    tallies = []
    for number, player in enumerate(players):
        played = deck_reckoned(cards, player, len(players))
        piles = [_left_at(table.seats[number], survey, table) for survey, table in surveys]
        left, oddity = max(piles, key=lambda pile: (pile[0].count, not pile[1], pile[0].chance))
        if len({pile.count for pile, _ in piles if pile.count > 1}) > 1:
            oddity = "the photos disagree about the Nertz pile"
        in_center, in_pile = in_doubt(played, left)
        center_doubt = None
        for worst in in_center[:1]:
            place = where(worst.middle, center[cards.index(worst)][1])
            center_doubt = advice(worst, f"at the {place}")
        tallies.append(
            Tally(
                player,
                played.count,
                left.count,
                center_doubt,
                oddity or (pile_advice(in_pile[0]) if in_pile else None),
                _lookalikes(player, cards, players),
                played.chance,
                None if oddity else left.chance,
            )
        )
    unknown = sum(card.counted and card.face_down and not card.deck for card in cards)
    return Spread(t, tuple(tallies), unknown)


def _lookalikes(
    player: str, cards: Sequence[SpreadCard], players: Sequence[str]
) -> tuple[str, ...]:
    def mixable(other: str) -> bool:
        return any(min(c.decks.get(player, 0), c.decks.get(other, 0)) > RIVAL for c in cards)

    return tuple(other for other in players if other != player and mixable(other))


def where(point: Point, table: Table) -> str:
    """A place in the center, as the picture shows it."""
    low, high = table.center.min(0), table.center.max(0)
    column, row = np.clip(3 * (point - low) / (high - low), 0, 2).astype(int)
    words = ("top", "", "bottom")[row], ("left", "", "right")[column]
    return f"{' '.join(words).strip() or 'middle'} of the center"


def _same_layout(one: list[SpreadCard], other: list[SpreadCard]) -> bool:
    one, other = ([card for card in layout if card.counted] for layout in (one, other))
    repeats = sum(
        any(a.deck == b.deck and math.dist(a.middle, b.middle) < SAME_SPOT_MM for b in other)
        for a in one
    )
    return repeats > 0.8 * max(len(one), len(other))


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


def _foreign(pile: list[SpreadCard], seat: Seat) -> int:
    """Backs that are clearly another player's."""
    return sum(card.deck is not None and card.decks.get(seat.name, 0) < RIVAL for card in pile)


def _left_at(seat: Seat, survey: FoundSpread, table: Table) -> tuple[Reckoning, str | None]:
    """The seat's Nertz pile, and anything odd about it that has no measure."""
    others = [card for card in survey.cards if not table.in_center(card.middle)]
    pile = _nertz_pile([card for card in others if card.counted], seat)
    possible = [
        card
        for card in others
        if not card.counted
        if depth_inside(seat.nertz, card.middle) >= 0
        or any(math.dist(card.middle, other.middle) < NEXT_IN_ROW_MM / 2 for other in pile)
    ]
    oddity = None
    if 2 * _foreign(pile, seat) > sum(card.face_down for card in pile):
        oddity = "the Nertz pile has another player's backs; check who sits where"
    elif len(pile) == 1:
        oddity = "the Nertz pile shows one card; if it is squared up, slide it out"
    return pile_reckoned(pile + possible), oddity
