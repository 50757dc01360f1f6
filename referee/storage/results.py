"""Each person's result in each match, kept up to date so that a season needs no folds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields

from referee.game.names import name_key
from referee.storage.database import Database
from referee.storage.matches import Matches, StoredMatch
from referee.storage.ratings import Ratings


@dataclass(frozen=True)
class MatchResult:
    """A team's result is each partner's."""

    match: int
    person: int
    started: float
    group_name: str | None
    group_key: str | None
    finished: bool
    rated: bool  # it is finished, and had rivals: only these count on the ladder
    side: str
    place: int
    total: int
    won: bool
    hands: int
    points: int  # in those hands, with no adjustments
    calls: int
    best_points: int | None
    best_hand: int | None
    races: int
    races_won: int
    plays: int
    play_s: float  # the length of the hands that a camera watched
    fastest_s: float | None  # from the first ace to their call


RESULT_FIELDS = ", ".join(field.name for field in fields(MatchResult))
STANDING = "SELECT started, group_key, person, side, place FROM results WHERE rated AND match = ?"


class Results:
    """The database's triggers note each match that has changed."""

    def __init__(self, database: Database, matches: Matches) -> None:
        self._database, self._matches, self._ratings = database, matches, Ratings(database)

    def are_stale(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM stale LIMIT 1"))

    def refresh(self) -> None:
        database, changed = self._database, defaultdict[str | None, list[float]](list)
        for (number,) in database.rows("SELECT DISTINCT match FROM stale"):
            before = set(database.rows(STANDING, number))
            database.write("DELETE FROM results WHERE match = ?", number)
            for match in self._matches.between(number, number):
                for row in (tuple(vars(result).values()) for result in _results_of(match)):
                    marks = ",".join("?" * len(row))
                    database.write(f"INSERT INTO results ({RESULT_FIELDS}) VALUES ({marks})", *row)
            for started, group, *_ in before ^ set(database.rows(STANDING, number)):
                for scope in {None, group}:
                    changed[scope].append(started)
            database.write("DELETE FROM stale WHERE match = ?", number)
        for scope, times in changed.items():
            self._ratings.replay(scope, min(times))


def _results_of(match: StoredMatch) -> Iterator[MatchResult]:
    record, standings = match.record, match.standings
    if record.imported:
        return
    lines = [line for line in match.lines if line.counts and not line.after_end]
    hands = {} if record.paper and record.paper.totals_only else match.summaries
    sides = {person: name for name, side in standings.sides.items() for person in record.ids(side)}
    rated = bool(standings.winners) and match.has_rivals
    for person, side in sides.items():
        own = [
            (line.id, hands[line.id].seconds, result)
            for line in lines
            if line.id in hands
            for result in hands[line.id].results
            if person in result.people
        ]
        best = max(own, key=lambda hand: hand[2].points, default=None)
        yield MatchResult(
            match=match.id,
            person=person,
            started=match.started,
            group_name=record.group,
            group_key=record.group and name_key(record.group),
            finished=bool(standings.winners),
            rated=rated,
            side=side,
            place=standings.place(side),
            total=standings.totals[side],
            won=side in standings.winners,
            hands=len(own),
            points=sum(result.points for *_, result in own),
            calls=sum(result.called for *_, result in own),
            best_points=best[2].points if best else None,
            best_hand=best[0] if best and not record.paper else None,
            races=sum(result.races for *_, result in own),
            races_won=sum(result.races_won for *_, result in own),
            plays=sum(result.plays for _, seconds, result in own if seconds),
            play_s=sum(seconds or 0 for _, seconds, _ in own),
            fastest_s=min((s for _, s, result in own if s and result.called), default=None),
        )
