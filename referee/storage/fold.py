"""A match's hands, its adjustments and an early finish, added up in order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from referee.game.match import Goal, Standings, side_name
from referee.game.undecided import UnsureScore, deciding, near_wins
from referee.storage.records import Adjustment, MatchRecord, Summary


@dataclass(frozen=True)
class Line:
    """One hand on a match's score sheet."""

    id: int
    number: int | None  # as people count hands: one that doesn't count has none
    points: dict[str, int]
    kings: dict[str, int]
    unsure: list[str]
    caller: str | None
    counts: bool  # it is over, and not void
    void: bool
    after_end: bool  # the match had been won by then, so it adds nothing
    standings: Standings  # after it
    decider: UnsureScore | None  # of a win that is pending


class Fold:
    """Every adjustment counts: with its own hand, or else with the last before it that does."""

    def __init__(self, record: MatchRecord, hands: Mapping[int, Summary]) -> None:
        self._record = record
        self._counting = [number for number, hand in hands.items() if hand.counts]
        self._waiting: defaultdict[int, list[Adjustment]] = defaultdict(list)
        for made in record.adjustments:
            self._waiting[self.played_by(made.hand)].append(made)
        self._unsure, self._near = list[UnsureScore](), list[UnsureScore]()
        self._decider: UnsureScore | None = None
        self.finished_early = False  # it would not have been won otherwise
        self.standings = self._adjusted(Standings(), self._waiting.pop(0, []))
        self.lines: list[Line] = []
        counted = 0
        for number, hand in hands.items():
            after_end = self.standings.over
            counted += hand.counts
            if hand.counts and not after_end:
                self._add(number, hand)
            self.lines.append(self._line(number, hand, counted, after_end))

    def played_by(self, hand: int | None) -> int:
        """How many hands count, up to this one. The ids of those from paper run downwards."""
        return sum(abs(number) <= abs(hand) for number in self._counting) if hand else 0

    def _add(self, number: int, hand: Summary) -> None:
        results = {self._record.side(result.people): result for result in hand.results}
        now = self.standings.regrouped(results) if hand.carries else self.standings
        goal = Goal(hand.target, hand.level_at_target, hand.hands)
        now = now.scored({side: result.points for side, result in results.items()}, goal)
        now = self._adjusted(now, self._waiting.pop(now.hands, []))
        finishing = now.hands == self.played_by(self._record.finished_after)
        judged = self._judged(now)
        if judged.winners or finishing:
            # A correction can bring the end forward, past an adjustment. The win must survive it.
            later = (made for waiting in self._waiting.values() for made in waiting)
            judged = self._judged(self._adjusted(now, later))
            judged = judged if judged.winners or finishing else now
        self._unsure += [
            UnsureScore(number, side_name(s), r.swings) for s, r in results.items() if r.swings
        ]
        self._decider = deciding(judged, self._unsure, self._near)
        if self._decider:
            judged = replace(judged, winners=(), pending=judged.winners)
        self._near += near_wins(judged, self._unsure)
        self.finished_early = finishing and not judged.winners
        self.standings = judged.finished() if finishing else judged

    def _judged(self, standings: Standings) -> Standings:
        if self._record.paper:  # whoever sat the last hand out may win
            standings = replace(standings, playing=tuple(standings.totals))
        return standings.judged()

    def _adjusted(self, standings: Standings, adjustments: Iterable[Adjustment]) -> Standings:
        for made in adjustments:
            standings = standings.adjusted(self._record.side(made.people), made.points)
        return standings

    def _line(self, number: int, hand: Summary, counted: int, after_end: bool) -> Line:
        named = {side_name(self._record.side(result.people)): result for result in hand.results}
        return Line(
            id=number,
            number=counted if hand.counts else None,
            points={name: result.points for name, result in named.items()},
            kings={name: result.kings for name, result in named.items()},
            unsure=[name for name, result in named.items() if not result.sure],
            caller=next((name for name, result in named.items() if result.called), None),
            counts=hand.counts,
            void=hand.void,
            after_end=after_end,
            standings=self.standings,
            decider=self._decider if self.standings.pending else None,
        )
