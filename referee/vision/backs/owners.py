"""Whose the backs are that nobody enrolled, by the seats at which they lie."""

from collections import Counter
from collections.abc import Sequence

from referee.table.geometry import depth_inside
from referee.table.observations import SpreadCard
from referee.table.zones import Table
from referee.vision.backs.designs import Back
from referee.vision.backs.likeness import same_odds

BEST_GUESS = 0.9  # two designs that were not put together as one are never surely one deck's
LEAST_ODDS = -8.0


def owners_of(
    cards: Sequence[SpreadCard], designs: Sequence[Back], table: Table, lacking: Sequence[str]
) -> dict[str, dict[str, float]]:
    """Each new design's player, with the chance of that.

    One deck may show as two designs: by its ends at a seat, and by its sides in the center.
    The last design that is left is the last player's, who has no Nertz pile to show.
    """
    seated = {d: seat for d in designs if (seat := _seat_of(d.deck, cards, table)) in lacking}
    owners = {design.deck: {seat: 1.0} for design, seat in seated.items()}
    players = set(lacking) - set(seated.values())
    pairs = [
        (same_odds(a.looks, b.looks).mean(), a.deck, seated[b]) for a in designs for b in seated
    ]
    for odds, design, seat in sorted(pairs, reverse=True):
        if len(designs) - len(owners) > len(players) and design not in owners and odds > LEAST_ODDS:
            owners[design] = {seat: BEST_GUESS}
    if len(players) == len(unowned := {d.deck for d in designs} - owners.keys()) == 1:
        owners[unowned.pop()] = {players.pop(): 1.0}
    return owners


def _seat_of(design: str, cards: Sequence[SpreadCard], table: Table) -> str:
    seats = Counter(
        seat.name
        for card in cards
        for seat in table.seats
        if card.counted and card.deck == design and not table.in_center(card.middle)
        if max(depth_inside(zone, card.middle) for zone in (seat.area, seat.nertz)) > 0
    )
    return next((seat for seat, cards in seats.items() if 2 * cards > seats.total()), "")
