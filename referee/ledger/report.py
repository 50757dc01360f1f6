"""The fold from a hand's events, and what the table says of them, to its plays and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.borrowing import as_scored
from referee.game.decisions import Caller, Decision, FoulRuling, RaceRuling
from referee.game.events import Call, FoulKind, Phase, PhaseChange, Play, Race, Spread, still_lying
from referee.game.hand import Hand
from referee.game.report import Foul, Report, fouls_of, is_late
from referee.game.rulings import Rulings
from referee.game.scoring import score
from referee.game.span import span_of
from referee.ledger.center import Center
from referee.ledger.counts import Counting
from referee.ledger.piles import pile_of
from referee.ledger.plays import answered, put_right
from referee.ledger.requests import requests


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
    hand, decisions = answered(as_scored(hand), decisions)
    call = min(hand.events(Call), key=lambda call: call.inferred, default=None)
    caller = next((d for d in reversed(decisions) if isinstance(d, Caller)), None)
    piles = {player: pile_of(hand, player, call, caller is not None) for player in hand.players}
    false_calls = []
    if call and not call.inferred and not (caller and caller.player is None):
        callers = (pile for player, pile in piles.items() if call.by in (None, player))
        if all(pile.surely_has_cards for pile in callers):
            false_calls.append(Foul(call.t, FoulKind.FALSE_CALL, call.by))

    def entered(hand: Hand) -> tuple[Rulings, list[Play], list[Play], tuple[Decision, ...]]:
        lying = still_lying(hand.in_force.values())
        late = [play for play in lying if is_late(play, call, hand.rules)]
        fouls = sorted(fouls_of(hand, call, late) + false_calls, key=lambda foul: foul.t)
        plays, races = hand.events(Play), hand.events(Race)
        rulings = Rulings(plays, {*lying} - {*late}, races, fouls, call, hand.players)
        return rulings, lying, late, tuple(d for d in decisions if not rulings.enter(d))

    said, lying, late, _ = entered(hand)
    center = Center(hand, lying, late, {player: e.moved for player, e in said.entered.items()})
    counting = Counting(hand, center, piles, call, caller is not None, start)
    centers = counting.centers(said.entered)
    rulings, *_, unplaced = entered(put_right(hand, center.stories.owners(centers.story)))
    scoring = {play: rulings.scores_for(play) for play in rulings.plays}
    scoring = {_credited(play, owners): owners for play, owners in scoring.items()}
    counts = [
        replace(c, forfeit=rulings.forfeits[c.player])
        for c in counting.counts(said.entered, centers)
    ]
    phases, spreads = hand.events(PhaseChange), hand.events(Spread)
    told = Report(
        phase=phases[-1].phase if phases else Phase.DEALT,
        call=call,
        plays=tuple(scoring),
        races=tuple(rulings.races),
        fouls=tuple(rulings.fouls),
        scores=tuple(score(count, hand.rules, call.by if call else None) for count in counts),
        spread=center.spread or max(reversed(spreads), key=lambda s: s.total, default=None),
        questions=tuple(requests(counting, said.entered, centers)),
    )
    return Ruled(told, scoring, rulings.rulings, unplaced)


def _credited(play: Play, owners: tuple[str, ...]) -> Play:
    if not owners or play.owner in owners:
        return play
    return replace(play, player=owners[0], lender=None)
