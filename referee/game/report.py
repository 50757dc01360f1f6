"""A hand as it is told: its plays, races, fouls and scores."""

from collections.abc import Collection
from dataclasses import dataclass

from referee.game.cards import Card
from referee.game.events import Call, FoulKind, Phase, Place, Play, Race, Removal, Spread
from referee.game.hand import Hand
from referee.game.questions import Question
from referee.game.rules import HouseRules, InFlight, Ruling
from referee.game.scoring import Score


@dataclass(frozen=True)
class Foul:
    t: float
    kind: FoulKind
    player: str | None
    pile: int | None = None
    card: Card | None = None
    place: Place | None = None


@dataclass(frozen=True)
class Report:
    phase: Phase
    call: Call | None
    plays: tuple[Play, ...]
    races: tuple[Race, ...]
    fouls: tuple[Foul, ...]
    scores: tuple[Score, ...]
    spread: Spread | None
    questions: tuple[Question, ...] = ()  # the most useful first


def is_late(play: Play, call: Call | None, rules: HouseRules) -> bool:
    if call is None or call.inferred or play.t <= call.t:
        return False
    was_on_its_way = play.set_off is not None and play.set_off <= call.t
    return not (was_on_its_way and rules.in_flight == InFlight.COUNTS)


def fouls_of(hand: Hand, call: Call | None, late: Collection[Play]) -> list[Foul]:
    """All but a false call, which only the ledger can tell."""
    rules, fouls = hand.rules, []
    for play in hand.events(Play):
        kinds = [
            play.misplay,
            FoulKind.AFTER_CALL if play in late else None,
            FoulKind.BOTH_HANDS if play.both_hands and rules.both_hands == Ruling.FOUL else None,
        ]
        fouls += [
            Foul(play.t, k, play.player, play.pile, play.card, play.place) for k in kinds if k
        ]
    if rules.take_back == Ruling.FOUL:
        fouls += [
            Foul(taken.t, FoulKind.TAKEN_BACK, taken.player, taken.pile, taken.card, taken.place)
            for taken in hand.events(Removal)
            if not (call and not call.inferred and taken.t > call.t)
        ]
    return fouls
