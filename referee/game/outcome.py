"""The fold from a hand's events and the table's decisions to the score that stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.errors import BadInputError
from referee.game.cards import KING
from referee.game.decisions import (
    Caller,
    Credit,
    Decision,
    FoulRuling,
    RaceRuling,
    Recount,
    Void,
    player_named,
    stopped_at,
)
from referee.game.events import Call, Doubt, Event, FoulKind, Phase, Play, Race, Spread, still_lying
from referee.game.hand import Hand
from referee.game.report import CALLER_UNKNOWN, Foul, Report, report
from referee.game.scoring import Count, impossibility, score, score_spread


@dataclass(frozen=True)
class Outcome:
    report: Report
    void: bool
    stopped_at: float | None  # by a call or without one
    scoring: dict[Play, tuple[str, ...]]  # whom each of the report's plays scores for
    rulings: dict[Race | Foul, RaceRuling | FoulRuling]
    unplaced: tuple[Decision, ...]  # they fit nothing in the hand as it is now judged

    @property
    def over(self) -> bool:
        return self.report.phase not in (Phase.DEALT, Phase.PLAYING)


def outcome(hand: Hand, decisions: Sequence[Decision]) -> Outcome:
    caller = next((d for d in reversed(decisions) if isinstance(d, Caller)), None)
    call = _call(hand, stopped_at(decisions), caller)
    uncalled = caller is not None and caller.player is None
    seen = _seen(hand, decisions, call, uncalled)
    ledger = _Ledger(hand, seen)
    unplaced = tuple(decision for decision in decisions if not ledger.enter(decision))
    by = caller.player if caller else seen.call.by if seen.call else None
    stopped = call is not None or (bool(decisions) and not hand.entries)
    ruled = replace(
        seen,
        phase=Phase.CALLED
        if stopped and seen.phase in (Phase.DEALT, Phase.PLAYING)
        else seen.phase,
        call=None if uncalled else seen.call,
        plays=tuple(ledger.credited(play) for play in seen.plays),
        scores=tuple(score(count, hand.rules, by) for count in ledger.counts()),
    )
    return Outcome(
        ruled,
        next((d.void for d in reversed(decisions) if isinstance(d, Void)), False),
        call.t if call else None,
        {ledger.credited(play): ledger.owners[play] for play in seen.plays},
        ledger.rulings,
        unplaced,
    )


def check_decisions(hand: Hand, decisions: Sequence[Decision]) -> None:
    for decision in decisions:
        if (name := player_named(decision)) is not None and name not in hand.players:
            raise BadInputError(f"{name} did not play in this hand")
        if isinstance(decision, Recount) and (why := impossibility(_count(decision), hand.rules)):
            raise BadInputError(why)


def _count(recount: Recount) -> Count:
    return Count(recount.player, recount.center, recount.nertz_left, recount.kings)


def _call(hand: Hand, t: float | None, caller: Caller | None) -> Call | None:
    call = min(hand.events(Call), key=lambda c: c.inferred, default=None)
    if t is not None:
        call = Call(t, call.by if call else None)
    if caller:
        last = max((event.t for event in hand.in_force.values()), default=0.0)
        call = replace(call or Call(last, None, inferred=True), by=caller.player)
    return call


def _seen(hand: Hand, decisions: Sequence[Decision], call: Call | None, uncalled: bool) -> Report:
    """The machine's report, given the call, and less its doubts about plays that are settled."""
    anchors = [d.at for d in decisions if isinstance(d, Credit | RaceRuling)]
    settled = {play.t for at in anchors if (play := at.among(hand.events(Play)))}
    events: list[Event] = [
        event
        for event in hand.in_force.values()
        if not (isinstance(event, Call) or (isinstance(event, Doubt) and event.t in settled))
    ]
    seen = report(Hand(hand.players, hand.rules).revised(events + ([call] if call else [])))
    if seen.spread and all(isinstance(event, Spread) for event in events):  # a photo, and no play
        scores = sorted(
            score_spread(seen.spread, hand.rules, call.by if call else None),
            key=lambda s: hand.players.index(s.count.player),
        )
        emptied = [s.count.player for s in scores if not s.count.nertz_left]
        call = call or (Call(0.0, emptied[0], inferred=True) if len(emptied) == 1 else None)
        seen = replace(seen, phase=Phase.SCORED, call=call, scores=tuple(scores))
    if not uncalled:
        return seen
    counts = (
        replace(s.count, doubts=tuple(d for d in s.count.doubts if d != CALLER_UNKNOWN))
        for s in seen.scores
    )
    return replace(
        seen,
        fouls=tuple(foul for foul in seen.fouls if foul.kind != FoulKind.FALSE_CALL),
        scores=tuple(score(count, hand.rules, None) for count in counts),
    )


class _Ledger:
    """Decisions entered in order, so that a ruling after a recount still moves its point."""

    def __init__(self, hand: Hand, seen: Report) -> None:
        self._seen = seen
        self._counts = {s.count.player: s.count for s in seen.scores}
        late = {(f.t, f.card) for f in seen.fouls if f.kind == FoulKind.AFTER_CALL}
        lying = still_lying(list(hand.in_force.values()))
        self.owners: dict[Play, tuple[str, ...]] = {
            p: (p.owner,) if p.owner and p in lying and (p.t, p.card) not in late else ()
            for p in seen.plays
        }
        self.rulings: dict[Race | Foul, RaceRuling | FoulRuling] = {}

    def enter(self, decision: Decision) -> bool:
        """Returns whether it fits the hand."""
        match decision:
            case Recount(player=player) if player in self._counts:
                self._counts[player] = _count(decision)
            case Credit(at=at, player=player):
                return self._give(at.among(self._seen.plays), (player,) if player else ())
            case RaceRuling():
                return self._rule_race(decision)
            case FoulRuling():
                return self._rule_foul(decision)
        return True

    def credited(self, play: Play) -> Play:
        owners = self.owners[play]
        if not owners or play.owner in owners:
            return play
        return replace(play, player=owners[0], lender=None)

    def counts(self) -> list[Count]:
        forfeits: Counter[str | None] = Counter()
        for foul, ruling in self.rulings.items():
            if isinstance(foul, Foul) and isinstance(ruling, FoulRuling) and ruling.upheld:
                forfeits[foul.player] += ruling.forfeit
        return [replace(count, forfeit=forfeits[name]) for name, count in self._counts.items()]

    def _played(self) -> Counter[str]:
        return Counter(name for names in self.owners.values() for name in names)

    def _rule_race(self, ruling: RaceRuling) -> bool:
        if race := ruling.at.among(self._seen.races):
            self.rulings[race] = ruling
        plays = [p for p in self._seen.plays if ruling.at.among([p])]
        winners = (ruling.winner,) if ruling.winner else race.players[:2] if race else ()
        if not (plays and winners):
            return False
        for index, play in enumerate(plays):  # there are two if both cards stayed
            self._give(play, () if index else winners)
        return True

    def _rule_foul(self, ruling: FoulRuling) -> bool:
        foul = ruling.at.among(f for f in self._seen.fouls if f.kind == ruling.foul)
        if foul is None:
            return False
        self.rulings[foul] = ruling
        if foul.kind in (FoulKind.AFTER_CALL, FoulKind.TAKEN_BACK):
            same = [p for p in self._seen.plays if (p.pile, p.card) == (foul.pile, foul.card)]
            for play in [p for p in same if p.t <= foul.t and p.owner][-1:]:
                self._give(play, () if ruling.upheld else (play.owner or "",))
        return True

    def _give(self, play: Play | None, owners: tuple[str, ...]) -> bool:
        if play is None:
            return False
        before = self._played()
        self.owners[play] = owners
        after = self._played()
        for name, count in self._counts.items():
            change = after[name] - before[name]
            # Where the backs or a recount already say the same, the point has moved once.
            if change and count.center != after[name]:
                kings = count.kings + change * (play.card.rank == KING and not play.misplay)
                self._counts[name] = replace(
                    count, center=max(0, count.center + change), kings=max(0, kings), notes=()
                )
        return True
