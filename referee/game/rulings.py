"""The table's decisions entered in order: whom each card scores for, and what people counted."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from referee.game.cards import KING, Card
from referee.game.decisions import (
    CenterCount,
    Credit,
    Decision,
    FoulRuling,
    NertzLeft,
    RaceRuling,
    Recount,
)
from referee.game.events import Call, FoulKind, Play, Race
from referee.game.report import Foul


@dataclass
class Entered:
    """For one player. A count that was typed stands, and only a later ruling moves it."""

    center: int | None = None
    nertz_left: int | None = None
    kings: int | None = None
    cards: int | None = None  # of their deck that lay in the center, going by that count
    # What the table has given or taken: in all, or since the count if one was typed.
    points: int = 0
    crowns: int = 0
    moved: int = 0  # in all


@dataclass
class Rulings:
    plays: Sequence[Play]
    scoring: Collection[Play]  # those that lie in the center, and came in time
    races: Sequence[Race]
    fouls: Sequence[Foul]
    call: Call | None
    players: Sequence[str]
    shown: Mapping[tuple[float, Card], str | None]  # whose a play seemed when it was first ruled on
    owners: dict[Play, tuple[str, ...]] = field(default_factory=dict)  # as ruled
    rulings: dict[Race | Foul, RaceRuling | FoulRuling] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.entered = {player: Entered() for player in self.players}

    def enter(self, decision: Decision) -> bool:
        """Returns whether it fits the hand."""
        if isinstance(decision, Recount | CenterCount | NertzLeft):
            self._count(decision, self.entered.get(decision.player, Entered()))
        elif isinstance(decision, Credit):
            play = decision.at.among(self.plays)
            self._give(play, (decision.player,) if decision.player else (), answer=True)
            return play is not None
        elif isinstance(decision, RaceRuling):
            return self._rule_race(decision)
        elif isinstance(decision, FoulRuling):
            return self._rule_foul(decision)
        return True

    def scores_for(self, play: Play) -> tuple[str, ...]:
        return self.owners.get(play, (play.owner,) if play.owner and play in self.scoring else ())

    @property
    def forfeits(self) -> Counter[str | None]:
        forfeits: Counter[str | None] = Counter()
        for foul, ruling in self.rulings.items():
            if isinstance(foul, Foul) and isinstance(ruling, FoulRuling) and ruling.upheld:
                forfeits[foul.player] += ruling.forfeit
        return forfeits

    @staticmethod
    def _count(count: Recount | CenterCount | NertzLeft, ours: Entered) -> None:
        if isinstance(count, NertzLeft):
            ours.nertz_left = count.left
            return
        ours.center, ours.cards, ours.points = count.center, count.center - ours.moved, 0
        if isinstance(count, Recount):
            ours.nertz_left, ours.kings, ours.crowns = count.nertz_left, count.kings, 0

    def _rule_race(self, ruling: RaceRuling) -> bool:
        """Who was first doesn't bring back a card that was late, or that was taken off."""
        if race := ruling.at.among(self.races):
            self.rulings[race] = ruling
        plays = [play for play in self.plays if ruling.at.among([play])]
        winners = (ruling.winner,) if ruling.winner else race.players[:2] if race else ()
        if not (plays and winners):
            return False
        in_time = [play for play in plays if play in self.scoring or self.scores_for(play)]
        late = {play.owner for play in plays} - {play.owner for play in in_time}
        winners = winners if ruling.winner else tuple(name for name in winners if name not in late)
        for index, play in enumerate(in_time):  # there are two if both cards stayed
            self._give(play, () if index else winners)
        return True

    def _rule_foul(self, ruling: FoulRuling) -> bool:
        foul = ruling.at.among(foul for foul in self.fouls if foul.kind == ruling.foul)
        if foul is None:  # one that went with a withdrawn call is not missed
            signalled = self.call and not self.call.inferred
            return ruling.foul in (FoulKind.AFTER_CALL, FoulKind.FALSE_CALL) and not signalled
        self.rulings[foul] = ruling
        if foul.kind in (FoulKind.AFTER_CALL, FoulKind.TAKEN_BACK):
            same = [p for p in self.plays if (p.pile, p.card) == (foul.pile, foul.card)]
            for play in [p for p in same if p.t <= foul.t and p.owner][-1:]:
                self._give(play, () if ruling.upheld else (play.owner or "",))
        return True

    def _give(self, play: Play | None, owners: tuple[str, ...], answer: bool = False) -> None:
        if play is None:
            return
        before = seemed = self.scores_for(play)
        if before and play not in self.owners and (name := self.shown.get((play.t, play.card))):
            seemed = (name,)
        self.owners[play] = owners
        for player, ours in self.entered.items():
            by = (player in owners) - (player in before)
            ours.moved += by
            typed_by = 0 if answer else (player in owners) - (player in seemed)
            ours.points += by if ours.center is None else typed_by
            crowned = play.card.rank == KING and not play.misplay
            ours.crowns += crowned * (by if ours.kings is None else typed_by)
