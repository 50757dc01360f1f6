"""The ways in which real players differ from tidy bots, and how often each player shows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from referee.lab.simulation.art.ink import Rng


class Style(Enum):
    TIDY = auto()
    MESSY = auto()  # a few habits, the same for all, with partners and pauses
    LIFELIKE = auto()  # every habit, at each player's own rate and pace


class Habit(StrEnum):
    STOCK_IN_HAND = "stock-in-hand"  # turned in the hand, and played straight from there
    PUTTING_BACK = "putting-back"  # a card lifted, and returned to where it lay
    HOVERING = "hovering"  # beside a pile, with the card after the one that it needs
    QUICK_RUNS = "quick-runs"  # the next card follows in about a third of a second
    TOSSING = "tossing"
    TIDYING = "tidying"  # a pile squared up, or slid
    RESTING = "resting"  # an arm left lying among the cards
    TURNING_LATE = "turning-late"  # the next Nertz card stays face down for a while
    MOVING_RUNS = "moving-runs"  # from one work pile to another
    LEFT_HANDED = "left-handed"
    SLOPPY = "sloppy"  # cards laid askew, and piles that touch
    TURNING_OVER = "turning-over"  # a finished pile
    PLAYING_ON = "playing-on"  # with an empty Nertz pile, before calling


TIDY_RATES = {Habit.MOVING_RUNS: 1.0, Habit.LEFT_HANDED: 0.2, Habit.TURNING_OVER: 0.7}
MESSY_RATES = TIDY_RATES | {
    Habit.PUTTING_BACK: 0.015,
    Habit.TIDYING: 0.03,
    Habit.RESTING: 0.015,
    Habit.SLOPPY: 0.2,
}
# The least and the most that a player shows. They are guesses: there is no film of real Nertz.
LIFELIKE_RATES = {
    Habit.STOCK_IN_HAND: (-0.6, 1.0),  # so that over a third never do
    Habit.PUTTING_BACK: (0.0, 0.08),
    Habit.HOVERING: (0.0, 0.12),
    Habit.QUICK_RUNS: (0.4, 1.0),
    Habit.TOSSING: (-0.15, 0.5),
    Habit.TIDYING: (0.0, 0.06),
    Habit.RESTING: (0.0, 0.04),
    Habit.TURNING_LATE: (-0.1, 0.7),
    Habit.MOVING_RUNS: (0.3, 1.0),
    Habit.LEFT_HANDED: (0.0, 0.15),
    Habit.SLOPPY: (0.0, 0.6),
    Habit.TURNING_OVER: (0.4, 1.0),
    Habit.PLAYING_ON: (-0.2, 0.7),
}


@dataclass(frozen=True)
class Habits:
    """One player's. Each rate is a chance per opportunity."""

    style: Style
    rates: Mapping[Habit, float]
    slowness: float = 1.0  # the time that a movement takes, against the usual

    @classmethod
    def random(cls, rng: Rng, style: Style) -> "Habits":
        if style is not Style.LIFELIKE:
            return cls(style, MESSY_RATES if style is Style.MESSY else TIDY_RATES)
        rates = {habit: max(0.0, rng.uniform(*ends)) for habit, ends in LIFELIKE_RATES.items()}
        return cls(style, rates, rng.uniform(0.7, 1.0))

    def rate(self, habit: Habit) -> float:
        return self.rates.get(habit, 0.0)

    def shows(self, habit: Habit, rng: Rng) -> bool:
        """Nothing is drawn for a habit that is certain, so a new habit leaves tidy hands alone."""
        rate = self.rate(habit)
        return rate >= 1 or (rate > 0 and rng.random() < rate)
