"""A hand as it is read back: what was seen at each seat, told of the people who sat there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from referee.game.decisions import (
    CenterCount,
    Decision,
    NertzLeft,
    Net,
    RaceRuling,
    Recount,
    Stop,
    stopped_at,
)
from referee.game.events import Doubt, Race, Standing
from referee.game.hand import Hand
from referee.game.match import Side, side_name
from referee.game.recasting import Recasting
from referee.game.scoring import More
from referee.ledger.outcome import Outcome, outcome
from referee.storage.records import Agreed, HandRecord, HandSetup, Result, Seating, Summary

LEAST_PLAYS = 4
SEATS_GUESSED = "nobody has said who sits where"


@dataclass(frozen=True)
class Change:
    """What one command did to a hand. It is undone as a whole."""

    id: int
    decisions: tuple[Decision, ...] = ()
    seating: Seating | None = None
    undone: int = 0  # if so, higher for a later undo
    by_player: bool = False  # on their own phone
    led_by: int | None = None  # the change, perhaps itself, that also set the next hands' seats


@dataclass(frozen=True)
class StoredHand:
    """`record`, `logged` and `changes` name seats. All else names people, as they are now."""

    id: int
    match: int
    started: float
    finished: bool  # the camera has had its last word
    record: HandRecord
    logged: Hand
    changes: tuple[Change, ...]
    names: Mapping[int, str]

    @property
    def standing_changes(self) -> list[Change]:
        return [change for change in self.changes if not change.undone]

    @property
    def to_undo(self) -> Change | None:
        """The first change of a typed hand is the hand itself."""
        undoable = self.standing_changes[self.record.table is None :]
        return undoable[-1] if undoable else None

    @property
    def to_redo(self) -> Change | None:
        last = max((change.id for change in self.standing_changes), default=0)
        undone = (change for change in self.changes if change.id > last)
        return max(undone, key=lambda change: change.undone, default=None)

    @property
    def presses(self) -> list[Change]:
        """The changes that signal a call or time it anew, and say nothing else."""
        changes = (change for change in self.standing_changes if change.decisions)
        return [c for c in changes if all(isinstance(d, Stop) for d in c.decisions)]

    @cached_property
    def seating(self) -> Seating:
        said = [change.seating for change in self.standing_changes if change.seating]
        return said[-1] if said else self.record.people

    @property
    def seating_before(self) -> Seating:
        """As it would be if its last change were undone."""
        said = [change.seating for change in self.standing_changes[:-1] if change.seating]
        return said[-1] if said else self.record.people

    @property
    def seats(self) -> list[str]:
        """In their order round the table."""
        return list(self.record.table.players if self.record.table else self.logged.players)

    @property
    def seats_guessed(self) -> bool:
        return self.record.guessed and not any(change.seating for change in self.standing_changes)

    @cached_property
    def recasting(self) -> Recasting:
        seats = {seat: side_name(self._side(people)) for seat, people in self.seating.items()}
        owners = {seat: side_name(side) for seat, side in self._owners.items()}
        backs = {
            e.name: owners[e.name] for e in self.record.roster if e.deck or not self.record.table
        }
        # A back that was learned at a seat is its sitter's, unless theirs is known to be another.
        backs |= {
            s: name for s, name in seats.items() if s not in backs and name not in backs.values()
        }
        spare = (name for name in seats.values() if name not in backs.values())
        return Recasting(seats, owners, {seat: backs.get(seat) or next(spare) for seat in seats})

    @cached_property
    def setup(self) -> HandSetup:
        return self.record.recast(self.recasting, self._owners)

    @cached_property
    def hand(self) -> Hand:
        hand = self.recasting.hand(self.logged)
        if not self.seats_guessed:
            return hand
        return hand.revised([*hand.in_force.values(), Doubt(0.0, hand.players, SEATS_GUESSED)])

    @property
    def earlier_races(self) -> list[Race] | None:
        """As they stood before it was last judged again. None if it never was."""
        if (count := self.record.judged_again_after) is None:
            return None
        return replace(self.hand, entries=self.hand.entries[:count]).events(Race)

    @property
    def batches(self) -> list[list[Decision]]:
        changes = (change for change in self.standing_changes if change.decisions)
        return [[self.recasting.decision(d) for d in change.decisions] for change in changes]

    @property
    def decisions(self) -> list[Decision]:
        return [decision for batch in self.batches for decision in batch]

    @property
    def accepted(self) -> bool:
        """People have typed or confirmed every player's whole count."""
        counted = {d.player for d in self.decisions if isinstance(d, Recount | Net)}
        return counted >= {*self.hand.players}

    @property
    def stopped_at(self) -> float | None:
        """By a button."""
        return stopped_at(self.decisions)

    @cached_property
    def outcome(self) -> Outcome:
        span = self.record.video_span if self.finished else None
        ruled = outcome(self.hand, self.decisions, span[0] if span else None)
        agreed, standing = self.record.agreed, self._standing_places
        if not (agreed and agreed.more and {*(agreed.changes or ())} <= {*standing}):
            return ruled
        later = (
            d
            for n in standing
            if n not in (agreed.changes or ())
            for d in self.changes[n].decisions
        )
        typed = {d.player for d in later if isinstance(d, Recount | CenterCount | NertzLeft)}
        more = {
            self.recasting.seat(seat): agreed.more[seat]
            for seat, count in self._counts_of(ruled).items()
            if seat in agreed.more and seat not in typed and count == agreed.counts[seat]
        }
        return ruled.with_more(more, self.hand.rules)

    def agreeing(self, more: dict[str, More]) -> Agreed:
        """With what must be added, as the hand stands, to each seat's count."""
        counts = self._counts_of(self.outcome)
        return Agreed(changes=self._standing_places, counts=counts, more=more)

    @property
    def _standing_places(self) -> list[int]:
        return [place for place, change in enumerate(self.changes) if not change.undone]

    def _counts_of(self, ruled: Outcome) -> dict[str, tuple[int, int]]:
        counts = {s.count.player: (s.count.center, s.count.nertz_left) for s in ruled.report.scores}
        return {seat: counts[player] for seat, player in self.recasting.seats.items()}

    @property
    def summary(self) -> Summary:
        ruled, rules = self.outcome, self.record.rules
        # An ace turned up while the cards are put away is not a hand.
        played = self.finished and (len(ruled.report.plays) >= LEAST_PLAYS or bool(self.batches))
        people = {self.recasting.seats[seat]: side for seat, side in self.seating.items()}
        caller = ruled.report.call.by if ruled.report.call else None
        winners = [
            (
                race,
                said.winner
                if isinstance(said := ruled.rulings.get(race), RaceRuling)
                else race.first,
            )
            for race in ruled.report.races
        ]
        results = [
            Result(
                people=people[score.count.player],
                points=score.points,
                kings=score.count.kings,
                sure=score.sure,
                center=score.center,
                nertz_left=score.nertz_left,
                swings=() if self.record.agreed else score.swings,
                called=score.count.player == caller,
                plays=sum(score.count.player in owners for owners in ruled.scoring.values()),
                races=sum(score.count.player in race.players for race, won in winners if won),
                races_won=sum(won == score.count.player for _, won in winners),
            )
            for score in ruled.report.scores
        ]
        return Summary(
            results=results,
            counts=(ruled.over or played) and not ruled.void,
            void=ruled.void,
            target=rules.target,
            level_at_target=rules.level_at_target,
            carries=self.record.carries,
            hands=rules.hands,
            seconds=self._seconds,
        )

    @property
    def _seconds(self) -> float | None:
        times = [play.t for play in self.outcome.report.plays]
        if len(times) < LEAST_PLAYS or self.logged.events(Standing):
            return None
        return max((self.outcome.stopped_at or max(times)) - min(times), 0) or None

    def _side(self, people: tuple[int, ...]) -> Side:
        return tuple(self.names[person] for person in people)

    @cached_property
    def _owners(self) -> dict[str, Side]:
        """Whose each seat's deck and handicap are. Someone put in later takes what is left."""
        first, now = self.record.people, self.seating
        newcomers = (people for people in now.values() if people not in first.values())
        return {
            seat: self._side(people if people in now.values() else next(newcomers))
            for seat, people in first.items()
        }
