"""Whose the backs are that nobody enrolled, by the seats at which they lie, or were seen."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit, logsumexp, softmax

from referee.table.geometry import Points, depth_inside
from referee.table.observations import SpreadCard
from referee.table.zones import Table
from referee.vision.backs.designs import Back
from referee.vision.backs.likeness import same_odds

BEST_GUESS = 0.9  # two designs that were not put together as one are never surely one deck's
LEAST_OWNER_ODDS = -8.0
LYING_ODDS = 12.0  # log odds, that a design which lies at a seat is that seat's
WITNESSES = 3  # looks at one stock are alike, so any more tell nothing new
LIKELY = 0.8
SHARED = 0.45  # under half, so that the cards are still counted for someone


def owners_of(
    cards: Sequence[SpreadCard],
    designs: Sequence[Back],
    table: Table,
    lacking: Sequence[str],
    seen_at: Mapping[str, Sequence[Points]],
) -> dict[str, dict[str, float]]:
    """Each new design's player, with the chance of that. `seen_at` has the looks at each seat.

    One deck may show as two designs: by its ends at a seat, and by its sides in the center.
    The last design that is left is the last player's, who has no Nertz pile to show.
    """
    owners, seated = {}, {}
    for design in designs:
        odds = np.array([_odds(design, seen_at.get(seat, ())) for seat in lacking])
        lies_here = np.equal(lacking, _seat_of(design.deck, cards, table))
        *chances, _ = softmax([*(odds + LYING_ODDS * lies_here), 0]).tolist()
        if max(chances, default=0) > LIKELY:
            owners[design.deck] = {s: c for s, c in zip(lacking, chances, strict=True) if c > 1e-4}
            seated[design] = lacking[int(np.argmax(chances))]
    players = set(lacking) - set(seated.values())
    pairs = [
        (same_odds(a.looks, b.looks).mean(), a.deck, seated[b]) for a in designs for b in seated
    ]
    for odds, deck, seat in sorted(pairs, reverse=True):
        if (
            len(designs) - len(owners) > len(players)
            and deck not in owners
            and odds > LEAST_OWNER_ODDS
        ):
            owners[deck] = {seat: BEST_GUESS}
    if len(players) == len(unowned := {d.deck for d in designs} - owners.keys()) == 1:
        owners[unowned.pop()] = {players.pop(): 1.0}
    # Whoever is left with no design has played no card, or has the same back as someone else.
    for player in (player for player in lacking if player in players):
        for design in (design for design in designs if design.deck in owners):
            share = SHARED * float(expit(_odds(design, seen_at.get(player, ()))))
            others = {seat: chance * (1 - share) for seat, chance in owners[design.deck].items()}
            owners[design.deck] = others | {player: others.get(player, 0) + share}
    return owners


def _odds(design: Back, seen: Sequence[Points]) -> float:
    """Fingers may lie on half of a stock's edges, and now and then a stray card is seen."""
    edges = [logsumexp(same_odds(looks, design.looks), 1, 1 / 4) for looks in seen]
    return (
        float(np.median(np.sort(edges)[:, 2:].mean(1))) * min(len(seen), WITNESSES) if seen else 0.0
    )


def _seat_of(design: str, cards: Sequence[SpreadCard], table: Table) -> str:
    seats = Counter(
        seat.name
        for card in cards
        for seat in table.seats
        if card.counted and card.deck == design and not table.in_center(card.middle)
        if max(depth_inside(zone, card.middle) for zone in (seat.area, seat.nertz)) > 0
    )
    return next((seat for seat, cards in seats.items() if 2 * cards > seats.total()), "")
