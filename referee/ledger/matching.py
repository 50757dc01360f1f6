"""Whose each copy of one card is, given that a deck has each card once."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.game.cards import Card
from referee.game.events import Odds, Play
from referee.game.rules import Borrowing, HouseRules

BORROWED = 0.03  # how often a card comes from another's work pile, where that is allowed
UNLISTED = 1e-5  # the least chance of any owner, and of there being none
NEGLIGIBLE = 1e-12
MOST_WAYS = 300


class Way(NamedTuple):
    """All the matchings that give each player as many cards. None is for no such slot."""

    chance: float
    best: float  # the chance of the likeliest of them
    names: tuple[str | None, ...]  # by that one


def scorer(play: Play, rules: HouseRules) -> str | None:
    return play.player if rules.borrowing == Borrowing.PLAYER_SCORES else play.owner


def copies(plays: Iterable[Play]) -> list[list[Play]]:
    by_card: dict[Card, list[Play]] = defaultdict(list)
    for play in plays:
        by_card[play.card].append(play)
    return list(by_card.values())


def ways(
    plays: Sequence[Play], players: tuple[str, ...], rules: HouseRules, late: Collection[Play] = ()
) -> tuple[Way, ...]:
    """The likeliest first. A play with no odds is settled, and `late` ones don't score."""
    slots = tuple((_options(play, players, rules), play in late) for play in plays)
    return _ways(slots, BORROWED if rules.borrowing == Borrowing.PLAYER_SCORES else NEGLIGIBLE)


def _options(play: Play, players: tuple[str, ...], rules: HouseRules) -> Odds:
    if not play.odds:
        return ((scorer(play, rules) or "", 1.0),)
    odds = dict(play.odds)
    owners = ((name, play.chance * max(odds.get(name, 0), UNLISTED)) for name in players)
    return (*owners, ("", max(1 - play.chance, UNLISTED)))


@lru_cache(maxsize=1024)
def _ways(slots: tuple[tuple[Odds, bool], ...], twice: float) -> tuple[Way, ...]:
    found = [Way(1.0, 1.0, ())]
    for options, _ in slots:
        merged: dict[tuple[tuple[str, bool], ...], Way] = {}
        for way in found:
            for name, chance in options:
                chance *= twice if name in way.names else 1
                names = (*way.names, name or None)
                key = tuple(sorted((n, s[1]) for n, s in zip(names, slots, strict=False) if n))
                old, best = merged.get(key, Way(0, -1, ())), way.best * chance
                names = names if best > old.best else old.names
                merged[key] = Way(old.chance + way.chance * chance, max(best, old.best), names)
        total = math.fsum(way.chance for way in merged.values())
        found = [Way(w.chance / total, w.best / total, w.names) for w in merged.values()]
        found = sorted((w for w in found if w.chance > NEGLIGIBLE), key=lambda w: -w.chance)
        del found[MOST_WAYS:]
    return tuple(found)
