"""The lifelike hands that a seed stands for, and their film."""

import itertools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.game.events import Call
from referee.game.rules import HouseRules
from referee.lab.simulation.production import Production, Script

LOOKS_UP_S = 2.5
# Any ten seeds in a row have each of these tables, and each of these cameras.
TABLE_SIZES = (4, 3, 2, 4, 5, 4, 3, 6, 4, 3)
FRAME_RATES = (30, 15, 60, 30, 24, 30, 20, 15, 25, 30)
HANDS_IN_A_ROW = (1, 1, 2, 1, 1, 1, 3)  # in a row, by any seven seeds
MOST_AT_A_ROUND_TABLE = 4  # more would need a finer camera than 1080p


@dataclass(frozen=True, eq=False)
class Trial:
    production: Production

    @classmethod
    def of(cls, seed: int) -> "Trial":
        rng, players = np.random.default_rng([seed, 1]), TABLE_SIZES[seed % len(TABLE_SIZES)]
        script = Script(
            seed=seed,
            players=players,
            round_table=players <= MOST_AT_A_ROUND_TABLE and rng.random() < 0.25,
            tilt=rng.uniform(0.2, 0.4) if seed % 3 == 0 else rng.uniform(0, 0.12),
            fps=FRAME_RATES[(seed + seed // len(FRAME_RATES) * 3) % len(FRAME_RATES)],
            rules=HouseRules(),
            hands=_hands(seed),
            spread=tuple((rng.random(_hands(seed)) < 0.5).tolist()),
        )
        return cls(Production.of(script))

    @property
    def scored_at_s(self) -> list[float]:
        """When the table looks up at each score. With no call, only the scooping ends a hand."""
        evening = self.production.evening
        return [
            (ending.stopped_s if hand.events(Call) else ending.scooped_s) + LOOKS_UP_S
            for hand, ending in zip(evening.hands, evening.endings, strict=True)
        ]

    @property
    def length_s(self) -> float:
        return self.production.evening.endings[-1].shown_s or self.scored_at_s[-1]

    def film(self, path: Path) -> None:
        self.production.film(path, self.production.decks(), self.length_s)


def seeds_for(hands: int, first: int) -> range:
    """Enough for so many hands. The last seed's are all played, so there may be two more."""
    played = itertools.accumulate(map(_hands, itertools.count(first)), initial=0)
    return range(first, first + next(n for n, so_far in enumerate(played) if so_far >= hands))


def _hands(seed: int) -> int:
    return HANDS_IN_A_ROW[seed % len(HANDS_IN_A_ROW)]
