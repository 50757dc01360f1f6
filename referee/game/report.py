"""The fold from a hand's events to its plays, fouls and scores."""

from dataclasses import dataclass

from referee.game.borrowing import as_scored
from referee.game.cards import Card
from referee.game.counts import NOTHING_SAID, Said, counted, counted_down
from referee.game.events import (
    Call,
    FoulKind,
    Phase,
    PhaseChange,
    Place,
    Play,
    Race,
    Removal,
    Spread,
    still_lying,
)
from referee.game.hand import Hand
from referee.game.questions import Question
from referee.game.rules import HouseRules, InFlight, Ruling
from referee.game.scoring import Score, score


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


def report(hand: Hand, table: Said = NOTHING_SAID) -> Report:
    hand = as_scored(hand)
    calls = hand.events(Call)
    call = min(calls, key=lambda c: c.inferred, default=None)
    lying = still_lying(hand.in_force.values())
    late = [play for play in lying if _is_late(play, call, hand.rules)]
    counts, questions = counted(hand, lying, late, call, table)
    phases, spreads = hand.events(PhaseChange), hand.events(Spread)
    return Report(
        phase=phases[-1].phase if phases else Phase.DEALT,
        call=call,
        plays=tuple(hand.events(Play)),
        races=tuple(hand.events(Race)),
        fouls=tuple(sorted(_fouls(hand, call, late), key=lambda foul: foul.t)),
        scores=tuple(score(count, hand.rules, call.by if call else None) for count in counts),
        spread=max(reversed(spreads), key=lambda spread: spread.total, default=None),
        questions=tuple(questions),
    )


def _is_late(play: Play, call: Call | None, rules: HouseRules) -> bool:
    if call is None or call.inferred or play.t <= call.t:
        return False
    was_on_its_way = play.set_off is not None and play.set_off <= call.t
    return not (was_on_its_way and rules.in_flight == InFlight.COUNTS)


def _fouls(hand: Hand, call: Call | None, late: list[Play]) -> list[Foul]:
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
    if call and not call.inferred:
        piles = [counted_down(hand, p, call) for p in hand.players if call.by in (None, p)]
        if all(pile.value and not pile.doubted for pile in piles):
            fouls.append(Foul(call.t, FoulKind.FALSE_CALL, call.by))
    return fouls
