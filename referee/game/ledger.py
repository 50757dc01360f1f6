"""The table's decisions entered, in order, against the plays and counts of a hand."""

from collections import Counter
from dataclasses import dataclass, replace

from referee.game.cards import KING
from referee.game.decisions import Credit, Decision, FoulRuling, NertzLeft, RaceRuling, Recount
from referee.game.events import FoulKind, Play, Race, still_lying
from referee.game.hand import Hand
from referee.game.report import Foul, Report
from referee.game.scoring import Count


@dataclass(frozen=True)
class _Basis:
    """A count, and the plays that scored for its player when it was made."""

    count: Count
    plays: frozenset[Play]
    by_people: bool = False


class Ledger:
    """A ruling moves its point from the last count, so ruling it back gives that count again."""

    def __init__(self, hand: Hand, seen: Report) -> None:
        self._seen = seen
        late = {(f.t, f.card) for f in seen.fouls if f.kind == FoulKind.AFTER_CALL}
        lying = still_lying(list(hand.in_force.values()))
        self.owners: dict[Play, tuple[str, ...]] = {
            p: (p.owner,) if p.owner and p in lying and (p.t, p.card) not in late else ()
            for p in seen.plays
        }
        self._bases = {
            s.count.player: _Basis(s.count, self._plays_of(s.count.player)) for s in seen.scores
        }
        self.rulings: dict[Race | Foul, RaceRuling | FoulRuling] = {}

    def enter(self, decision: Decision) -> bool:
        """Returns whether it fits the hand."""
        match decision:
            case Recount(player=player) if player in self._bases:
                self._bases[player] = _Basis(decision.count, self._plays_of(player), by_people=True)
            case NertzLeft(player=player, left=left) if basis := self._bases.get(player):
                self._bases[player] = replace(basis, count=replace(basis.count, nertz_left=left))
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
        return [replace(self._count(name), forfeit=forfeits[name]) for name in self._bases]

    def _count(self, player: str) -> Count:
        basis, plays = self._bases[player], self._plays_of(player)
        count, gained, lost = basis.count, len(plays - basis.plays), len(basis.plays - plays)
        if plays == basis.plays:
            return count
        # Backs that differed from the plays in the same direction have moved the point already.
        ahead = 0 if basis.by_people else count.center - len(basis.plays)
        moved = max(0, gained - max(0, ahead)) - max(0, lost - max(0, -ahead))
        kings = count.kings + _kings(plays) - _kings(basis.plays)
        return replace(count, center=max(0, count.center + moved), kings=max(0, kings), notes=())

    def _plays_of(self, player: str) -> frozenset[Play]:
        return frozenset(play for play, owners in self.owners.items() if player in owners)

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
        if foul is None:  # one that went with a withdrawn call is not missed
            signalled = self._seen.call and not self._seen.call.inferred
            return ruling.foul in (FoulKind.AFTER_CALL, FoulKind.FALSE_CALL) and not signalled
        self.rulings[foul] = ruling
        if foul.kind in (FoulKind.AFTER_CALL, FoulKind.TAKEN_BACK):
            same = [p for p in self._seen.plays if (p.pile, p.card) == (foul.pile, foul.card)]
            for play in [p for p in same if p.t <= foul.t and p.owner][-1:]:
                self._give(play, () if ruling.upheld else (play.owner or "",))
        return True

    def _give(self, play: Play | None, owners: tuple[str, ...]) -> bool:
        if play is not None:
            self.owners[play] = owners
        return play is not None


def _kings(plays: frozenset[Play]) -> int:
    return sum(play.card.rank == KING and not play.misplay for play in plays)
