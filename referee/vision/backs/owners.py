"""Whose the backs are that nobody enrolled, by the seats at which they lie."""

import math
from collections import Counter
from collections.abc import Sequence

from referee.table.geometry import depth_inside
from referee.table.zones import Table
from referee.vision.backs.sorting import Sorted

SAME_COLOR = 25  # levels


def owners_of(
    decks: Sorted, table: Table, lacking: Sequence[str]
) -> tuple[dict[str, str], set[str]]:
    """Each new design's player, and the designs for which that is only a guess.

    One deck may show as two designs: by its ends at a seat, and by its sides in the center.
    The last design that is left is the last player's, who has no Nertz pile to show.
    """
    colors = {design.back.deck: design.crop.mean((0, 1)) for design in decks.designs}
    owners = {name: seat for name in colors if (seat := _seat_of(name, decks, table)) in lacking}
    players, guessed = set(lacking) - set(owners.values()), set[str]()
    pairs = [(math.dist(colors[a], colors[b]), a, b) for a in colors for b in owners if a != b]
    for apart, design, known in sorted(pairs):
        spare = len(colors) - len(owners) > len(players)
        if spare and design not in owners and apart < SAME_COLOR:
            owners[design] = owners[known]
            guessed.add(design)
    if len(players) == len(unowned := colors.keys() - owners.keys()) == 1:
        owners[unowned.pop()] = players.pop()
    return owners, guessed


def _seat_of(design: str, decks: Sorted, table: Table) -> str:
    seats = Counter(
        seat.name
        for card in decks.cards.values()
        for seat in table.seats
        if card.deck == design and not table.in_center(card.middle)
        if max(depth_inside(zone, card.middle) for zone in (seat.area, seat.nertz)) > 0
    )
    return next((seat for seat, cards in seats.items() if 2 * cards > seats.total()), "")
