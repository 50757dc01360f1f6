"""The fold from a hand's events to its plays, fouls and scores."""

from collections import Counter
from dataclasses import dataclass

from referee.game.cards import KING, Card
from referee.game.events import (
    Call,
    Doubt,
    FoulKind,
    NertzCount,
    Phase,
    PhaseChange,
    Place,
    Play,
    Race,
    Removal,
    Spread,
    Standing,
    still_lying,
)
from referee.game.hand import Hand
from referee.game.reconcile import Figure, center_figures, nertz_figure
from referee.game.rules import HouseRules, InFlight, Ruling
from referee.game.scoring import Count, Score, score

CALLER_UNKNOWN = "the Nertz pile is empty, but it is not known who called"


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


def report(hand: Hand) -> Report:
    calls = hand.events(Call)
    call = min(calls, key=lambda c: c.inferred, default=None)
    plays = hand.events(Play)
    lying = still_lying(list(hand.in_force.values()))
    late = [play for play in lying if _is_late(play, call, hand.rules)]
    counts = _counts(hand, [play for play in lying if play not in late], late, call)
    phases, spreads = hand.events(PhaseChange), hand.events(Spread)
    return Report(
        phase=phases[-1].phase if phases else Phase.DEALT,
        call=call,
        plays=tuple(plays),
        races=tuple(hand.events(Race)),
        fouls=tuple(sorted(_fouls(hand, call, late), key=lambda foul: foul.t)),
        scores=tuple(score(count, hand.rules, call.by if call else None) for count in counts),
        spread=max(reversed(spreads), key=lambda spread: spread.total, default=None),
    )


def _is_late(play: Play, call: Call | None, rules: HouseRules) -> bool:
    if call is None or call.inferred or play.t <= call.t:
        return False
    was_on_its_way = play.set_off is not None and play.set_off <= call.t
    return not (was_on_its_way and rules.in_flight == InFlight.COUNTS)


def _counts(hand: Hand, scoring: list[Play], late: list[Play], call: Call | None) -> list[Count]:
    owners = Counter(play.owner for play in scoring)
    kings = Counter(p.player for p in scoring if p.card.rank == KING and not p.misplay)
    doubts, spreads = hand.events(Doubt), hand.events(Spread)
    played = {
        player: Figure(owners[player], tuple(d.reason for d in doubts if player in d.players))
        for player in hand.players
    }
    height = len(scoring) + sum(pile.card.rank for pile in hand.events(Standing))
    late_cards = Counter(play.owner or "" for play in late)
    centers = center_figures(played, height, late_cards, spreads)
    counts = []
    for player in hand.players:
        tallies = [tally for s in spreads for tally in s.tallies if tally.player == player]
        center, nertz = centers[player], nertz_figure(_counted_down(hand, player, call), tallies)
        reasons = (*center.doubts, *nertz.doubts)
        if hand.rules.bonus and nertz.value == 0 and not (call and call.by):
            reasons += (CALLER_UNKNOWN,)
        notes = (*center.notes, *nertz.notes)
        counts.append(Count(player, center.value, nertz.value, kings[player], reasons, notes))
    return counts


def _counted_down(hand: Hand, player: str, call: Call | None) -> Figure:
    counts = [count for count in hand.events(NertzCount) if count.player == player]
    if call and not call.inferred:
        counts = [count for count in counts if count.t <= call.t]
    if not counts:
        return Figure(hand.rules.pile_size(player), ("the Nertz pile was never seen",))
    return Figure(counts[-1].left, (counts[-1].doubt,) if counts[-1].doubt else ())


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
        piles = [_counted_down(hand, p, call) for p in hand.players if call.by in (None, p)]
        if all(pile.value and not pile.doubts for pile in piles):
            fouls.append(Foul(call.t, FoulKind.FALSE_CALL, call.by))
    return fouls
