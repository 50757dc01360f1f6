"""Whose each center card is, given that a deck has each card once."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from referee.game.cards import Card
from referee.game.events import Event, Glimpse, Odds, Play, still_lying
from referee.game.rules import Borrowing, HouseRules

TWICE = 1e-3  # that a deck seems to give one card twice, because a pile was counted twice
BORROWED = 0.03  # how often a card comes from another's work pile, where that is allowed
UNLISTED = 1e-5  # of a player whom no witness names
MOST_WAYS = 60

# The ways of sharing out the copies of one card, with their chances, the likeliest first.
# None means that the card was never played.
Ways: TypeAlias = tuple[tuple[float, tuple[str | None, ...]], ...]


def scorer(play: Play, rules: HouseRules) -> str | None:
    return play.player if rules.borrowing == Borrowing.PLAYER_SCORES else play.owner


def copies(plays: Iterable[Play]) -> list[list[Play]]:
    """The plays that are not settled, card by card."""
    by_card: dict[Card, list[Play]] = defaultdict(list)
    for play in plays:
        if play.odds:
            by_card[play.card].append(play)
    return list(by_card.values())


def ways(plays: Sequence[Play], players: tuple[str, ...], rules: HouseRules) -> Ways:
    return _ways(tuple((play.odds, play.chance) for play in plays), players, _twice(rules))


def credited(events: Sequence[Event], players: tuple[str, ...], rules: HouseRules) -> list[Event]:
    """Each play goes to the player whom the likeliest sharing out gives it."""
    changed: dict[Event, Event] = {}
    for plays in copies(still_lying(events)):
        _, names = _ways(tuple((play.odds, 1.0) for play in plays), players, _twice(rules))[0]
        for play, name in zip(plays, names, strict=True):
            if play.player and name != scorer(play, rules):
                changed[play] = replace(play, player=name, lender=None)
    return [changed.get(event, event) for event in events] if changed else list(events)


def told(
    events: Sequence[Event], answers: Mapping[Play, str | None], rules: HouseRules
) -> list[Event]:
    """An answer settles its play, and tells against that player for the other copies."""
    has = {(play.card, name) for play, name in answers.items()}

    def knowing(play: Play) -> Play:
        if play in answers:
            return replace(play, odds=(), chance=1.0)
        odds = tuple((n, p * (_twice(rules) if (play.card, n) in has else 1)) for n, p in play.odds)
        return replace(play, odds=odds) if odds != play.odds else play

    def known(event: Event) -> Event:
        if isinstance(event, Glimpse):
            return replace(event, play=knowing(event.play))
        return knowing(event) if isinstance(event, Play) else event

    return [known(event) for event in events]


def _twice(rules: HouseRules) -> float:
    return BORROWED if rules.borrowing == Borrowing.PLAYER_SCORES else TWICE


@lru_cache(maxsize=1024)
def _ways(plays: tuple[tuple[Odds, float], ...], players: tuple[str, ...], twice: float) -> Ways:
    found: Ways = ((1.0, ()),)
    for odds, chance in plays:
        listed = dict(odds)
        options: dict[str | None, float] = {None: 1 - chance}
        options |= {n: chance * (listed.get(n, 0) or UNLISTED) for n in players}
        longer = [
            (so_far * more * (twice if name and name in names else 1), (*names, name))
            for so_far, names in found
            for name, more in options.items()
            if more
        ]
        found = tuple(sorted(longer, key=lambda way: -way[0])[:MOST_WAYS])
    total = math.fsum(chance for chance, _ in found) or 1.0
    return tuple((chance / total, names) for chance, names in found)
