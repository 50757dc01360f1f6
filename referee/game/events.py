"""What can happen in a hand. Times are seconds on the camera's clock; places are table mm."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, TypeAlias

from pydantic import Field

from referee.game.cards import Card

Place: TypeAlias = tuple[float, float]
Chance: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Odds: TypeAlias = tuple[tuple[str, Chance], ...]  # names with their chances, the likeliest first

SURE = 0.99
EVEN = 0.5  # the chance of a doubt that has no measure
VERDICT_S = 2.5  # from a landing until it is said whether there was a race, and who won it


class Phase(StrEnum):
    DEALT = "dealt"
    PLAYING = "playing"
    CALLED = "called"
    COUNTING = "counting"
    SCORED = "scored"


class FoulKind(StrEnum):
    WRONG_CARD = "wrong-card"
    NO_ACE = "no-ace"
    AFTER_CALL = "after-call"
    FALSE_CALL = "false-call"
    TAKEN_BACK = "taken-back"
    BOTH_HANDS = "both-hands"


@dataclass(frozen=True)
class Play:
    """A card came to rest on a center pile and stayed there."""

    t: float
    pile: int
    card: Card
    player: str | None
    place: Place = (0.0, 0.0)
    inferred: bool = False  # never seen: it lay between two readings of the pile
    set_off: float | None = None  # when the hand started toward the pile
    misplay: FoulKind | None = None
    both_hands: bool = False
    lender: str | None = None  # whose layout it came from, if not the player's own
    odds: Odds = ()  # of whom it scores for, by this card's witnesses alone. Empty if it is settled
    chance: Chance = 1.0  # that it was played at all

    @property
    def owner(self) -> str | None:
        """Whose back it has, and so whom it scores for."""
        return self.lender or self.player


@dataclass(frozen=True)
class Glimpse:
    """A play for which the piles show no card. It scores if the ledger finds it likely."""

    t: float
    play: Play


@dataclass(frozen=True)
class Removal:
    """The top card of a center pile was taken off."""

    t: float
    pile: int
    card: Card
    player: str | None
    place: Place = (0.0, 0.0)


@dataclass(frozen=True)
class Standing:
    """A pile that was already there when the camera started."""

    t: float
    pile: int
    card: Card


@dataclass(frozen=True)
class RacingArm:
    """One player's way to the pile and back, as far as it was seen."""

    player: str
    path: tuple[tuple[float, float, float], ...]  # times, each with the fingertips' x and y


@dataclass(frozen=True)
class Race:
    """`t` is when the first card landed. `first` is None when it is too close to call."""

    t: float
    pile: int
    card: Card
    players: tuple[str, ...]
    first: str | None
    margin_ms: int | None
    uncertainty_ms: int | None = None
    wrong_card_stayed: bool = False  # the player who was first took their card back
    place: Place = (0.0, 0.0)
    arms: tuple[RacingArm, ...] = ()


@dataclass(frozen=True)
class Call:
    t: float
    by: str | None
    inferred: bool = False


@dataclass(frozen=True)
class NertzCount:
    t: float
    player: str
    left: int
    doubt: str | None = None
    odds: tuple[tuple[int, Chance], ...] = ()  # the chances of other counts than `left`


@dataclass(frozen=True)
class NertzTop:
    """A card that was clearly seen on top of a Nertz pile, from `t` until it was last seen."""

    t: float
    player: str
    card: Card
    until: float


@dataclass(frozen=True)
class IllegalBuild:
    """A card that was left on a work pile where it doesn't fit. It costs nothing."""

    t: float
    player: str
    card: Card
    onto: Card
    place: Place = (0.0, 0.0)


@dataclass(frozen=True)
class Doubt:
    """These players' center counts may be wrong, and `reason` says where to look."""

    t: float
    players: tuple[str, ...]
    reason: str
    timed: bool = False  # the report adds its time in the hand


@dataclass(frozen=True)
class Tally:
    """One player's share of a spread."""

    player: str
    center: int
    nertz_left: int
    center_doubt: str | None = None
    nertz_doubt: str | None = None
    lookalikes: tuple[str, ...] = ()  # players whose backs may have been mixed up with these
    center_chance: float | None = None  # that the count is right, if that has a measure
    nertz_chance: float | None = None
    kings: int | None = None  # backs don't show them, so only people can say


@dataclass(frozen=True)
class Spread:
    t: float
    tallies: tuple[Tally, ...]
    unknown: int = 0  # center backs that match no deck

    @property
    def total(self) -> int:
        return self.unknown + sum(tally.center for tally in self.tallies)


@dataclass(frozen=True)
class PhaseChange:
    t: float
    phase: Phase


Event: TypeAlias = (
    Play
    | Glimpse
    | Removal
    | Standing
    | Race
    | Call
    | NertzCount
    | NertzTop
    | IllegalBuild
    | Doubt
    | Spread
    | PhaseChange
)


def players_named(event: Event) -> set[str]:
    if isinstance(event, Glimpse):
        return players_named(event.play)
    fields = (getattr(event, field, None) for field in ("player", "lender", "first", "by"))
    tallied = (tally.player for tally in getattr(event, "tallies", ()))
    suspected = (name for name, _ in event.odds) if isinstance(event, Play) else ()
    names = (*fields, *getattr(event, "players", ()), *tallied, *suspected)
    return {name for name in names if name is not None}


def clock(t: float) -> str:
    """A time as a video player shows it."""
    minutes, tenths = divmod(round(max(t, 0) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def still_lying(events: Iterable[Event]) -> list[Play]:
    """The plays that no removal has undone, in order of time."""
    lying: list[Play] = []
    for event in sorted(events, key=lambda event: event.t):
        if isinstance(event, Play):
            lying.append(event)
        elif isinstance(event, Removal):
            same = [play for play in lying if (play.pile, play.card) == (event.pile, event.card)]
            lying = [play for play in lying if play not in same[-1:]]
    return lying
