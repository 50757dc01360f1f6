"""Every likely way in which the center's cards are shared among the decks, with its chance."""

import itertools
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from referee.game.cards import KING
from referee.game.events import Play
from referee.game.rules import HouseRules
from referee.ledger.chances import FAR, Chances
from referee.ledger.matching import Way, copies, ways

LEAST_STORY_CHANCE, MOST_STORIES = 1e-9, 1500

Counts = NDArray[np.int64]


class Stories:
    """Those that give everyone the same counts are one story, which the likeliest tells.

    `counts` has a row for each: every player's center cards, and then their kings.
    """

    def __init__(self, players: tuple[str, ...], rules: HouseRules) -> None:
        self._players, self._rules = players, rules
        self.counts: Counts = np.zeros((1, 2 * len(players)), np.int64)
        self.chances = self._best = np.ones(1)
        # Whose the kings are makes another story only if they earn a bonus.
        self._keys = np.random.default_rng(0).integers(2**55, size=2 * len(players))
        self._keys[len(players) :] *= rules.king_bonus > 0
        self._steps: list[tuple[Sequence[Play], Sequence[Way], Counts, Counts]] = []

    def add_plays(self, plays: Sequence[Play], late: Collection[Play]) -> None:
        cards = [(same, ways(same, self._players, self._rules, late)) for same in copies(plays)]
        for same, found in sorted(cards, key=lambda card: -card[1][0].chance):
            gains = np.zeros((len(found), len(self._keys)), np.int64)
            for way, gain in zip(found, gains, strict=True):
                for play, name in zip(same, way.names, strict=True):
                    if name in self._players and play not in late:
                        seat, crowned = self._players.index(name), play.card.rank == KING
                        gain[seat] += 1
                        gain[len(self._players) + seat] += crowned and not play.misplay
            self._step(gains, np.array([way[:2] for way in found]), same, found)

    def add_unclaimed(self) -> None:
        """A card that could be anyone's."""
        seats = len(self._players)
        self._step(np.eye(seats, 2 * seats, dtype=np.int64), np.full((seats, 2), 1 / seats))

    def add_mix_up(self, players: Sequence[str], chance: float, most: int = 1) -> None:
        """A card, or up to so many, may be another of these players' than it seems."""
        ones = np.eye(len(self._keys), dtype=np.int64)[[*map(self._players.index, players)]]
        swaps = [gains - loses for gains, loses in itertools.permutations(ones, 2)]
        if moves := [cards * swap for cards in range(1, most + 1) for swap in swaps]:
            shares = np.repeat(FAR ** np.arange(most), len(swaps))
            chances = np.array([1 - chance, *chance * shares / shares.sum()])
            self._step(np.array([0 * ones[0], *moves]), np.column_stack([chances, chances]))

    def _step(
        self, gains: Counts, chances: Chances, plays: Sequence[Play] = (), found: Sequence[Way] = ()
    ) -> None:
        """`chances` has each way's in all, and that of its likeliest matching."""
        total = np.outer(self.chances, chances[:, 0]).ravel()
        best = np.outer(self._best, chances[:, 1]).ravel()
        kept = np.flatnonzero(total > LEAST_STORY_CHANCE * total.max())
        kept = kept[np.argsort(-best[kept], kind="stable")]
        story, way = np.divmod(kept, len(gains))
        keys = (self.counts @ self._keys)[story] + (gains @ self._keys)[way]
        _, first, merged = np.unique(keys, return_index=True, return_inverse=True)
        sums = np.bincount(merged, total[kept])
        likely = np.argsort(-sums, kind="stable")[:MOST_STORIES]
        story, way, best = story[first[likely]], way[first[likely]], best[kept[first[likely]]]
        self.counts = self.counts[story] + gains[way]
        self.chances, self._best = sums[likely] / sums.sum(), best / best.max()
        self._steps.append((plays, found, story, way))

    def owners(self, story: int) -> dict[Play, str | None]:
        """None for a play that was never made."""
        owners: dict[Play, str | None] = {}
        for plays, found, stories, taken in reversed(self._steps):
            owners.update(zip(plays, found[taken[story]].names if plays else (), strict=True))
            story = stories[story]
        return owners
