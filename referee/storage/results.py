"""Each person's result in each match, kept up to date so that a season needs no folds."""

from collections import defaultdict
from collections.abc import Iterator

from referee.game.names import name_key
from referee.storage.database import Database
from referee.storage.matches import Matches, StoredMatch
from referee.storage.ratings import Ratings

STANDING = "SELECT started, group_key, person, side, place FROM results WHERE rated AND match = ?"


class Results:
    """The database's triggers note each match that has changed."""

    def __init__(self, database: Database, matches: Matches) -> None:
        self._database, self._matches, self._ratings = database, matches, Ratings(database)

    def are_stale(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM stale LIMIT 1"))

    def refresh(self) -> None:
        database, changed = self._database, defaultdict[str | None, list[float]](list)
        for number in database.column("SELECT DISTINCT match FROM stale"):
            before = set(database.rows(STANDING, number))
            database.write("DELETE FROM results WHERE match = ?", number)
            for match in self._matches.between(number, number):
                for row in _results_of(match):
                    columns, marks = ",".join(row), ",".join("?" * len(row))
                    statement = f"INSERT INTO results ({columns}) VALUES ({marks})"
                    database.write(statement, *row.values())
            for started, group, *_ in before ^ set(database.rows(STANDING, number)):
                for scope in {None, group}:
                    changed[scope].append(started)
            database.write("DELETE FROM stale WHERE match = ?", number)
        for scope, times in changed.items():
            self._ratings.replay(scope, min(times))


def _results_of(match: StoredMatch) -> Iterator[dict[str, object]]:
    """A row for each person. A team's result is each partner's."""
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
        yield {
            "match": match.id,
            "person": person,
            "started": match.started,
            "group_name": record.group,
            "group_key": record.group and name_key(record.group),
            "finished": bool(standings.winners),
            "rated": rated,  # only these count on the ladder
            "side": side,
            "place": standings.place(side),
            "total": standings.totals[side],
            "won": side in standings.winners,
            "hands": len(own),
            "points": sum(result.points for *_, result in own),  # with no adjustments
            "calls": sum(result.called for *_, result in own),
            "best_points": best[2].points if best else None,
            "best_hand": best[0] if best and not record.paper else None,
            "races": sum(result.races for *_, result in own),
            "races_won": sum(result.races_won for *_, result in own),
            "plays": sum(result.plays for _, seconds, result in own if seconds),
            "play_s": sum(seconds or 0 for _, seconds, _ in own),  # that a camera watched
            # From the first ace to their call.
            "fastest_s": min((s for _, s, result in own if s and result.called), default=None),
        }
