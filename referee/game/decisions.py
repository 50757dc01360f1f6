"""What people decided about a hand, kept apart from what the machine saw.

A decision names a time, a place and a card rather than an event, so that it still applies when
the hand is judged again.
"""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, Protocol, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, FiniteFloat, Tag

from referee.errors import BadInputError
from referee.game.cards import Card
from referee.game.events import Chance, FoulKind, Place
from referee.game.hand import Hand
from referee.game.rules import DECK_SIZE, Points, SignedPoints, Whole
from referee.game.scoring import Count, impossibility

SAME_MOMENT_S = 1.0
ANCHOR_REACH_MM = 90
LATEST_S = 10**7  # on a camera's clock: months

Cards = Annotated[Whole, Field(ge=0, le=DECK_SIZE)]
CardName = Annotated[str, AfterValidator(lambda name: str(Card.parse(name)))]
Seconds = Annotated[FiniteFloat, Field(ge=0, le=LATEST_S)]


class Happening(Protocol):
    @property
    def t(self) -> float: ...
    @property
    def card(self) -> Card | None: ...
    @property
    def place(self) -> Place | None: ...


H = TypeVar("H", bound=Happening)


class _Fixed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Anchor(_Fixed):
    t: Annotated[FiniteFloat, Field(ge=-LATEST_S, le=LATEST_S)]
    card: CardName | None = None
    place: tuple[FiniteFloat, FiniteFloat] | None = None

    @classmethod
    def of(cls, happening: Happening) -> "Anchor":
        card = str(happening.card) if happening.card else None
        return cls(t=happening.t, card=card, place=happening.place)

    def among(self, happenings: Iterable[H]) -> H | None:
        """The nearest in time. Two aces may land at once, side by side; then the place tells."""
        fitting = (
            h
            for h in happenings
            if abs(h.t - self.t) <= SAME_MOMENT_S
            and (str(h.card) if h.card else None) == self.card
            and self._away_mm(h) <= ANCHOR_REACH_MM
        )
        return min(fitting, key=lambda h: (abs(h.t - self.t), self._away_mm(h)), default=None)

    def _away_mm(self, happening: Happening) -> float:
        return math.dist(happening.place, self.place) if happening.place and self.place else 0.0


class Recount(_Fixed):
    """A player's cards as people counted them. It also confirms an unsure count."""

    kind: Literal["recount"] = "recount"
    player: str
    center: Cards
    nertz_left: Cards
    kings: Cards = 0

    @property
    def count(self) -> Count:
        return Count(self.player, self.center, self.nertz_left, self.kings)


class Net(_Fixed):
    """A player's points in a typed hand, as on paper: any bonus is in them."""

    kind: Literal["net"] = "net"
    player: str
    points: SignedPoints


class CenterCount(_Fixed):
    """A player's center cards as people counted them. Their Nertz pile stays as it was judged."""

    kind: Literal["center"] = "center"
    player: str
    center: Cards


class Backs(_Fixed):
    """A player's backs in a photo of the center. It is evidence, and a camera may outweigh it."""

    kind: Literal["backs"] = "backs"
    player: str
    center: Cards
    chance: Chance  # that the photo was counted rightly


class NertzLeft(_Fixed):
    """A player's Nertz pile as people counted it. Their center cards stay as they were judged."""

    kind: Literal["nertz"] = "nertz"
    player: str
    left: Cards


class Credit(_Fixed):
    """A center card is `player`'s, and scores even if it was late; with none, it doesn't score."""

    kind: Literal["credit"] = "credit"
    at: Anchor
    player: str | None


class RaceRuling(_Fixed):
    """With no `winner`, both cards score."""

    kind: Literal["race"] = "race"
    at: Anchor
    winner: str | None


class FoulRuling(_Fixed):
    kind: Literal["foul"] = "foul"
    at: Anchor
    foul: FoulKind
    upheld: bool
    forfeit: Points = 0


class Stop(_Fixed):
    """Play stopped at `t`."""

    kind: Literal["stop"] = "stop"
    t: Seconds


class Caller(_Fixed):
    """With no `player`, the hand ended without a call."""

    kind: Literal["caller"] = "caller"
    player: str | None


class Void(_Fixed):
    """Whether the hand is left out of the match, as after a redeal."""

    kind: Literal["void"] = "void"
    void: bool = True


Decision: TypeAlias = Annotated[
    Recount
    | Net
    | CenterCount
    | Backs
    | NertzLeft
    | Credit
    | RaceRuling
    | FoulRuling
    | Stop
    | Caller
    | Void,
    Field(discriminator="kind"),
]
Counted = Recount | Net | CenterCount | NertzLeft
OfAPlayer = Recount | Net | CenterCount | Backs | NertzLeft | Credit | Caller


def _kind_typed(count: object) -> str:
    is_net = isinstance(count, Net) or (isinstance(count, dict) and "points" in count)
    return "net" if is_net else "recount"


TypedCount: TypeAlias = Annotated[
    Annotated[Recount, Tag("recount")] | Annotated[Net, Tag("net")], Discriminator(_kind_typed)
]


def player_named(decision: Decision) -> str | None:
    if isinstance(decision, RaceRuling):
        return decision.winner
    return decision.player if isinstance(decision, OfAPlayer) else None


def check_decisions(hand: Hand, decisions: Iterable[Decision]) -> None:
    for decision in decisions:
        if (name := player_named(decision)) is not None and name not in hand.players:
            raise BadInputError(f"{name} did not play in this hand")
        if isinstance(decision, Net) and hand.entries:
            raise BadInputError("this hand's cards were counted, so give counts and not points")
        if isinstance(decision, Recount) and (why := impossibility(decision.count, hand.rules)):
            raise BadInputError(why)
        if isinstance(decision, NertzLeft) and (
            why := impossibility(Count(decision.player, 0, decision.left), hand.rules)
        ):
            raise BadInputError(why)


def net_points(decisions: Iterable[Decision]) -> dict[str, int]:
    """Of the players whose cards have not been counted since."""
    last = {d.player: d for d in decisions if isinstance(d, Recount | Net)}
    return {player: said.points for player, said in last.items() if isinstance(said, Net)}


def stopped_at(decisions: Iterable[Decision]) -> float | None:
    return next((d.t for d in reversed(list(decisions)) if isinstance(d, Stop)), None)
