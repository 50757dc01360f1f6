"""Everyone's skill after each match: in each group, and over all of them."""

import itertools
import json
import math

from referee.game.ratings import Skill, after_match
from referee.storage.database import InDatabase

EVERY_GROUP = ""  # no group's key is empty
MATCHES_A_TURN = 50  # some hundredths of a second


class Ratings(InDatabase):
    """A change to an old match leaves too many to rate at once. The rest wait for a reader."""

    def before(self, group_key: str | None, time: float) -> dict[int, Skill]:
        """Also of one who has been merged away, while their matches are still being moved."""
        rows = self._database.rows(
            "SELECT person, mean, doubt FROM ratings WHERE rowid IN ("
            "SELECT (SELECT rowid FROM ratings WHERE scope = ? AND person = known.id "
            "AND started < ? ORDER BY started DESC, match DESC LIMIT 1) "
            "FROM (SELECT id FROM people UNION SELECT gone FROM merges) AS known)",
            *(group_key or EVERY_GROUP, time),
        )
        return {person: Skill(mean, doubt) for person, mean, doubt in rows}

    def replay(self, group_key: str | None, since: float) -> None:
        """Begins to rate again the matches that began at `since` or later."""
        statement = "DELETE FROM ratings WHERE scope = ? AND started >= ?"
        self._database.write(statement, group_key or EVERY_GROUP, since)
        self._rate_some(group_key)

    def catch_up(self, group_key: str | None) -> None:
        if self._unrated(group_key):
            self._database.in_turns(lambda: self._rate_some(group_key))

    def _unrated(self, group_key: str | None) -> list[int]:
        """The next few matches."""
        last = self._database.rows(
            "SELECT started, match FROM ratings WHERE scope = ? ORDER BY 1 DESC, 2 DESC LIMIT 1",
            group_key or EVERY_GROUP,
        )
        started, match = last[0] if last else (-math.inf, 0)
        rows = self._database.rows(
            "SELECT DISTINCT started, match FROM results WHERE rated "
            "AND (started, match) > (:started, :match) AND (:group IS NULL OR group_key = :group) "
            f"ORDER BY 1, 2 LIMIT {MATCHES_A_TURN}",
            started=started,
            match=match,
            group=group_key,
        )
        return [number for _, number in rows]

    def _rate_some(self, group_key: str | None) -> bool:
        """Whether more may be left."""
        database, scope = self._database, group_key or EVERY_GROUP
        skills, matches = self.before(group_key, math.inf), self._unrated(group_key)
        results = database.rows(
            "SELECT started, match, place, side, person FROM results "
            "WHERE match IN (SELECT value FROM json_each(?)) ORDER BY 1, 2, 3, 4",
            json.dumps(matches),
        )
        for (started, match), rows in itertools.groupby(results, lambda row: row[:2]):
            sides = {
                placing: [row[-1] for row in side]
                for placing, side in itertools.groupby(rows, lambda row: row[2:4])
            }
            rated = after_match(skills, list(sides.values()), [place for place, _ in sides])
            for person, skill in rated.items():
                statement = "INSERT INTO ratings VALUES (?,?,?,?,?,?)"
                database.write(statement, scope, started, match, person, *skill)
            skills |= rated
        return len(matches) == MATCHES_A_TURN
