"""What one person is like: their build, the way that they sit, and their clothes."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.lab.simulation.art.ink import Rng, pick


class Sleeves(Enum):
    SHORT = auto()
    ROLLED = auto()  # to just below the elbow
    LONG = auto()


@dataclass(frozen=True)
class Sitter:
    size: float  # 1 for an average adult
    slouch_mm: float  # how far forward the shoulders are, at rest
    stretch: float  # the share of an arm's length that is used before leaning in
    elbows_out: float  # 0 hangs them down, and 1 lifts them as far sideways
    sleeves: Sleeves
    matches_table: bool  # the clothes have the table's own color
    seed: int  # for all else about their looks

    @classmethod
    def random(cls, rng: Rng) -> "Sitter":
        sleeves = pick(rng, [Sleeves.SHORT] * 2 + [Sleeves.ROLLED] + [Sleeves.LONG] * 3)
        return cls(
            size=rng.uniform(0.8, 0.9) if rng.random() < 0.15 else rng.uniform(0.92, 1.08),
            slouch_mm=rng.uniform(20, 150),
            stretch=rng.uniform(0.62, 0.84),
            elbows_out=rng.uniform(0.15, 0.8),
            sleeves=sleeves,
            matches_table=sleeves is Sleeves.LONG and rng.random() < 0.35,
            seed=int(rng.integers(2**32)),
        )
