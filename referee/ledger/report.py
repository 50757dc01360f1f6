"""The fold from a hand's events, and what the table says of them, to its plays and scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.game.borrowing import as_scored
from referee.game.decisions import Caller, Decision, FoulRuling, RaceRuling
from referee.game.events import (
    Call,
    FoulKind,
    Glimpse,
    Phase,
    PhaseChange,
    Play,
    Race,
    Spread,
    still_lying,
)
from referee.game.hand import Hand
from referee.game.report import Foul, Report, fouls_of, is_late
from referee.game.rulings import Rulings
from referee.game.scoring import score
from referee.game.span import span_of
from referee.ledger.center import Center
from referee.ledger.counts import Counting
from referee.ledger.piles import pile_of
from referee.ledger.plays import answered, moves_a_point, play_meant, put_right
from referee.ledger.requests import requests
from referee.ledger.rows import photographed


@dataclass(frozen=True)
class Ruled:
    report: Report
    scoring: dict[Play, tuple[str, ...]]  # whom each of the report's plays scores for
    rulings: dict[Race | Foul, RaceRuling | FoulRuling]
    unplaced: tuple[Decision, ...]  # they fit nothing in the hand as it is now judged


def report(hand: Hand) -> Report:
    """As the referee alone sees it."""
    return ruled(hand, (), span_of(hand, None)[0]).report


def ruled(hand: Hand, decisions: Sequence[Decision], start: float) -> Ruled:
    """`start` is when the hand's own clock stands at 0."""
    hand = as_scored(hand)
    weighing = _Weighing(hand, decisions, _as_shown(hand, decisions))
    hand, call, said, center = weighing.hand, weighing.call, weighing.said.entered, weighing.center
    caller = next((d for d in reversed(decisions) if isinstance(d, Caller)), None)
    if call and call.inferred and not caller and call.by and said[call.by].nertz_left:
        call = replace(call, by=None)
    piles = {player: pile_of(hand, player, call, caller is not None) for player in hand.players}
    false_calls = []
    if call and not call.inferred and not (caller and caller.player is None):
        callers = [player for player in hand.players if call.by in (None, player)]
        if all(piles[p].called_falsely and said[p].nertz_left != 0 for p in callers):
            false_calls.append(Foul(call.t, FoulKind.FALSE_CALL, call.by))
    counting = Counting(hand, center, piles, call, caller is not None, start)
    rulings, unplaced = weighing.entered(put_right(hand, weighing.owners), false_calls)
    scoring = {play: rulings.scores_for(play) for play in rulings.plays}
    scoring = {_credited(play, owners): owners for play, owners in scoring.items()}
    counts = counting.counts(said, weighing.centers)
    counts = [replace(count, forfeit=rulings.forfeits[count.player]) for count in counts]
    phases, spreads = hand.events(PhaseChange), hand.events(Spread)
    told = Report(
        phase=phases[-1].phase if phases else Phase.DEALT,
        call=call,
        plays=tuple(scoring),
        races=tuple(rulings.races),
        fouls=tuple(rulings.fouls),
        scores=tuple(score(count, hand.rules, call.by if call else None) for count in counts),
        spread=center.spread or max(reversed(spreads), key=lambda s: s.total, default=None),
        questions=tuple(requests(counting, said, weighing.centers)),
    )
    return Ruled(told, scoring, rulings.rulings, unplaced)


class _Weighing:
    """The center, with all the evidence on it."""

    def __init__(
        self, hand: Hand, decisions: Sequence[Decision], shown: Mapping[Play, str | None]
    ) -> None:
        self.hand, self._decisions = answered(hand, decisions, shown)
        self.call = min(hand.events(Call), key=lambda call: call.inferred, default=None)
        self._shown = {(play.t, play.card): name for play, name in shown.items()}
        self.said, lying = self.entered(self.hand)[0], still_lying(self.hand.in_force.values())
        glimpsed = (glimpse.play for glimpse in self.hand.events(Glimpse))
        late = [play for play in (*lying, *glimpsed) if is_late(play, self.call, hand.rules)]
        moved = {player: ours.moved for player, ours in self.said.entered.items()}
        self.center = Center(self.hand, lying, late, moved, photographed(hand.players, decisions))
        self.centers = self.center.weighed(self.said.entered)
        self.owners = self.center.stories.owners(self.centers.story)

    def entered(
        self, hand: Hand, more: Sequence[Foul] = ()
    ) -> tuple[Rulings, tuple[Decision, ...]]:
        """The decisions against these plays, and those that fit none."""
        call, lying = self.call, still_lying(hand.in_force.values())
        late = [play for play in lying if is_late(play, call, hand.rules)]
        fouls = sorted([*fouls_of(hand, call, late), *more], key=lambda foul: foul.t)
        plays, races, scoring = hand.events(Play), hand.events(Race), {*lying} - {*late}
        rulings = Rulings(plays, scoring, races, fouls, call, hand.players, self._shown)
        return rulings, tuple(said for said in self._decisions if not rulings.enter(said))


def _as_shown(hand: Hand, decisions: Sequence[Decision]) -> dict[Play, str | None]:
    """Whose each play seemed to be when the table first ruled on it. Its point moves from them."""
    shown: dict[Play, str | None] = {}
    evidence, weighing = list[Decision](), None
    for decision in decisions:
        if not moves_a_point(decision):
            evidence, weighing = [*evidence, decision], None
        elif (play := play_meant(hand, decision)) and play not in shown:
            weighing = weighing or _Weighing(hand, evidence, {})
            now = (p for p in weighing.hand.events(Play) if (p.t, p.card) == (play.t, play.card))
            settled = next(now, play)
            shown[play] = weighing.owners.get(settled, settled.owner)
    return shown


def _credited(play: Play, owners: tuple[str, ...]) -> Play:
    if not owners or play.owner in owners:
        return play
    return replace(play, player=owners[0], lender=None)
