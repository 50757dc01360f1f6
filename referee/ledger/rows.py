"""Backs that are slid out in rows, and fanned Nertz piles, as evidence of each true count."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import comb

from referee.game.decisions import Backs, Decision
from referee.game.events import Spread, Tally
from referee.game.rules import DECK_SIZE
from referee.ledger.chances import FAR, Chances, slips

STICKS = 0.01  # the share of cards that stay under the next as a row is slid out
# That a count of backs is misread: however clear they are, and if they are all in doubt.
ROW_MISREAD, ROW_MISREAD_IN_DOUBT = 0.01, 0.25
UNFINISHED = 0.25  # that the rows are half made, or are the heaps of sorted cards
LACKING = (0.1, 0.3, 0.6, 0.9)  # the shares of the cards that those may lack
NO_COUNT = 0.02  # that they are some other cards
WRONG_DECK = 0.02  # that all of one deck's backs are taken for another's, or for nobody's
CLEARLY_MIXED = 0.002  # that a back is given to the wrong deck, however clear it is
MOST_MIXED_UP = 6  # of two decks whose backs look alike


@dataclass(frozen=True, eq=False)
class Rows:
    """The things that a picture of backs may be. The first `whole` are counts of the center."""

    chances: Chances
    fits: Chances  # of each thing, player and true count: the chance of what was read
    whole: int

    @classmethod
    def unseen(cls, players: int, most: int) -> "Rows":
        return cls(np.ones(1), np.ones((1, players, most + 1)), 0)

    @classmethod
    def of(
        cls, spread: Spread, players: Sequence[str], seen: Chances, extras: Chances, most: int
    ) -> "Rows":
        """`seen` is the likeliest story. `extras` may lie there beside the cards that score."""
        tallies = [next(t for t in spread.tallies if t.player == player) for player in players]
        errors = [_error(tally.center_chance, tally.center_doubt) for tally in tallies]
        same, ones = np.zeros(len(players)), np.eye(len(players))
        shifts = [(1 / len(extras), extra) for extra in extras]
        for a, b in itertools.permutations(range(len(players)), 2):
            alike = players[b] in tallies[a].lookalikes
            mixed = min(errors[a], errors[b]) - ROW_MISREAD + CLEARLY_MIXED
            mixed /= 1 if alike else len(players)
            backs = range(1, MOST_MIXED_UP + 1 if alike else 2)
            shifts += [(mixed * FAR ** (n - 1), n * (ones[a] - ones[b])) for n in backs]
        for a, tally in enumerate(tallies):
            if (lost := int(seen[a]) - tally.center) > max(tally.center, MOST_MIXED_UP / 2):
                others = (same if b == a else ones[b] for b in range(len(players)))
                near = range(lost - 2, lost + 3)
                shifts += [(WRONG_DECK, n * (to - ones[a])) for to in others for n in near]

        def fits(lacking: float, shift: Chances) -> Chances:
            numbers = np.clip(np.arange(most + 1) + shift[:, None].astype(int), 0, most)
            read = zip(tallies, errors, numbers, strict=True)
            return np.array([_read_as(t.center, e, lacking, most)[n] for t, e, n in read])

        def hidden(shift: Chances) -> float:
            """A back that matches no deck may be anyone's."""
            return float(
                STICKS
                + (1 - STICKS)
                * np.clip((spread.unknown + min(0, shift.sum())) / spread.total, 0, 1)
            )

        whole = np.array([chance for chance, _ in shifts])
        chances = [
            *(whole / whole.sum() * (1 - UNFINISHED - NO_COUNT)),
            *[UNFINISHED / len(LACKING)] * len(LACKING),
            NO_COUNT,
        ]
        things = [
            *(fits(hidden(shift), shift) for _, shift in shifts),
            *(fits(lacking, same) for lacking in LACKING),
            np.full((len(players), most + 1), 1 / most),
        ]
        return cls(np.array(chances), np.array(things), len(shifts))


def photographed(players: Sequence[str], decisions: Sequence[Decision]) -> Spread | None:
    """The center as people last sent a photo of it."""
    backs = {said.player: said for said in decisions if isinstance(said, Backs)}
    if not (backs and backs.keys() == {*players}):
        return None
    tallies = (Tally(p, backs[p].center, 0, center_chance=backs[p].chance) for p in players)
    return Spread(math.inf, tuple(tallies))


def fanned(tally: Tally, size: int) -> Chances:
    """For each number of Nertz cards left, the chance that the pile would show as it did."""
    most, error = (
        max(size, min(tally.nertz_left, DECK_SIZE)),
        _error(tally.nertz_chance, tally.nertz_doubt),
    )
    whole, *partly = (_read_as(tally.nertz_left, error, s, most) for s in (STICKS, *LACKING))
    fits = (1 - UNFINISHED) * whole + UNFINISHED * np.mean(partly, 0) + NO_COUNT / most
    return np.asarray(fits[: size + 1])


def _error(chance: float | None, doubt: str | None) -> float:
    return ROW_MISREAD + ROW_MISREAD_IN_DOUBT * (
        bool(doubt) if chance is None else min(1, max(0, 1 - chance))
    )


@lru_cache(maxsize=1024)
def _read_as(count: int, error: float, lacking: float, most: int) -> Chances:
    true, shown = np.ogrid[: most + 1, : most + 1]
    showing = comb(true, shown) * (1 - lacking) ** shown * lacking ** np.maximum(true - shown, 0)
    return np.asarray(showing @ slips(most, error)[:, np.clip(count, 0, most)])
