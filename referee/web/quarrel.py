"""Who was first? One question at a time, which every page shows until someone dismisses it."""

import math
import time
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import BaseModel, Field

from referee.errors import BadInputError
from referee.game.decisions import SAME_MOMENT_S
from referee.game.events import VERDICT_S
from referee.web.hand_view import HandView
from referee.web.moment_view import Moment, PlayView, RaceView

LANDING_NOTICED_S = 1.5  # from the press until a card that had just landed is among the plays
NO_RACE_S = VERDICT_S + 1.2  # a busy referee judges the hand only so often, so a race may be late
PLAYED_ON_S = 10.0  # the others go on laying cards while two quarrel, and one finds a phone
MOST_LANDINGS = 6

Landing = RaceView | PlayView


class QuarrelView(BaseModel):
    id: int
    hand: int
    past_hand: HandView | None = Field(description="That hand, once it is no longer the board's")
    landings: list[Landing] = Field(
        description="The last before the question, latest first. Empty while the referee looks"
    )
    shown: int = Field(description="Which of them")


@dataclass(frozen=True)
class Quarrel:
    """Its landings are kept as they were first told, so that no verdict changes by itself."""

    hand: int
    asked_at: float  # on the hand's clock
    landings: tuple[Landing, ...] = ()
    shown: int = 0
    # Pages outlive a restart of the referee, and must not take a new question for an old one.
    id: int = field(default_factory=lambda: time.time_ns() // 1000)

    @property
    def looking(self) -> bool:
        return not self.landings

    def answered(self, hand: HandView, watched_to: float) -> Self:
        """Itself, for as long as a card that landed before the question may yet turn out a race."""
        if not self.looking or watched_to < self.asked_at + LANDING_NOTICED_S:
            return self
        landings = [landing for landing in landings_of(hand) if landing.t <= self.asked_at]
        if not landings or (
            isinstance(landings[0], PlayView) and watched_to < landings[0].t + NO_RACE_S
        ):
            return self
        race = next((landing for landing in landings if isinstance(landing, RaceView)), None)
        recent = landings[:MOST_LANDINGS]
        if race and race not in recent:
            recent[-1] = race
        disputed = race if race and landings[0].t - race.t <= PLAYED_ON_S else landings[0]
        return replace(self, landings=tuple(recent), shown=recent.index(disputed))

    def showing(self, landing: int) -> Self:
        if landing >= len(self.landings):
            raise BadInputError("there is no such landing to show")
        return replace(self, shown=landing)

    def view(self, hand: HandView, on_the_board: bool) -> QuarrelView:
        return QuarrelView(
            id=self.id,
            hand=self.hand,
            past_hand=None if on_the_board else hand,
            landings=[_as_ruled(landing, hand) for landing in self.landings],
            shown=self.shown,
        )


def asked(hand: HandView | None, now: float | None) -> Quarrel:
    """`now` is None unless the hand is still being watched."""
    if not (hand and (landings := landings_of(hand))):
        raise BadInputError("the camera has seen no card land in this hand")
    return Quarrel(hand.id, max(landings[0].t, -math.inf if now is None else now))


def landings_of(hand: HandView) -> list[Landing]:
    """The latest first. A race stands for its cards, and a card never seen has nothing to show."""
    plays = [play for play in hand.plays if not any(_is_same(play, race) for race in hand.races)]
    seen: list[Landing] = [*hand.races, *(play for play in plays if not play.inferred)]
    return sorted(seen or plays, key=lambda landing: -landing.t)


def _is_same(one: Moment, other: Moment) -> bool:
    near = abs(one.t - other.t) <= 2 * SAME_MOMENT_S  # the second card of a race may be what stayed
    return near and (one.pile, one.card) == (other.pile, other.card)


def _as_ruled(landing: Landing, hand: HandView) -> Landing:
    if isinstance(landing, RaceView):
        rulings = (race.ruling for race in hand.races if _is_same(race, landing))
        return landing.model_copy(update={"ruling": next(rulings, landing.ruling)})
    owners = (play.scores_for for play in hand.plays if _is_same(play, landing))
    return landing.model_copy(update={"scores_for": next(owners, landing.scores_for)})
