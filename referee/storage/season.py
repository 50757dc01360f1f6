"""Finished matches added up: the ladder, and one person's record."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel

from referee.errors import BadInputError
from referee.game.career import BestHand, Career, OnCamera, Opponent, Placing, Rung
from referee.game.names import name_key
from referee.game.ratings import Skill
from referee.storage.database import Database
from referee.storage.ratings import Ratings

FORM_MATCHES = 10
IN_SEASON = (
    "rated AND started >= :since AND started < :until AND (:group IS NULL OR group_key = :group)"
)
Row = TypeVar("Row", bound=BaseModel)


@dataclass(frozen=True)
class Season:
    """Both days are included. None is no limit."""

    group: str | None = None
    first: dt.date | None = None
    last: dt.date | None = None

    @property
    def limits(self) -> tuple[float, float, str | None]:
        if self.first and self.last and self.first > self.last:
            raise BadInputError("the first day comes after the last")
        since = midnight(self.first) if self.first else 0
        until = midnight(self.last, days_on=1) if self.last else 10**12
        return since, until, name_key(self.group or "") or None


def midnight(day: dt.date, days_on: int = 0) -> float:
    """On this computer's clock. Windows knows no time before 1970, or after 3000."""
    day = min(max(day, dt.date(1970, 1, 3)), dt.date(2999, 1, 1)) + dt.timedelta(days_on)
    return dt.datetime.combine(day, dt.time()).timestamp()


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database, self._ratings = database, Ratings(database)

    def groups(self) -> list[str]:
        """The one that was last played in comes first."""
        query = (
            "SELECT group_name, max(started) FROM results WHERE group_key IS NOT NULL "
            "GROUP BY group_key ORDER BY 2 DESC"
        )
        return self._database.column(query)

    def matches_played(self) -> dict[int, int]:
        """By person, whether finished or not."""
        return dict(self._database.rows("SELECT person, count(*) FROM results GROUP BY person"))

    def ladder(self, season: Season, person: int | None = None) -> list[Rung]:
        since, until, group = season.limits
        self._ratings.catch_up(group)  # in turns, before the database is held
        with self._database.reading():
            self._ratings.catch_up(group)
            skills = self._ratings.before(group, until)
            rungs = self._select(
                Rung,
                "person, name, count(*), sum(won), round(avg(place), 2), "
                "round(1.0 * sum(points) / sum(hands), 1), sum(calls) "
                f"FROM results JOIN people ON id = person WHERE {IN_SEASON} "
                "AND (:person IS NULL OR person = :person) GROUP BY person",
                {"since": since, "until": until, "group": group, "person": person},
            )
        for rung in rungs:
            rung.rating = skills.get(rung.id, Skill()).rating
        return sorted(rungs, key=lambda rung: (-rung.rating, -rung.wins, name_key(rung.name)))

    def career(self, season: Season, person: int, name: str) -> Career:
        since, until, group = season.limits
        values = {"since": since, "until": until, "group": group, "person": person}
        own = f"FROM results WHERE {IN_SEASON} AND person = :person"
        sides = "SELECT count(DISTINCT side) FROM results AS all_ WHERE all_.match = results.match"
        queries = {
            Placing: f"match, started, place, ({sides}), total {own} "
            f"ORDER BY started DESC, match DESC LIMIT {FORM_MATCHES}",
            BestHand: f"best_points, best_hand, match, started {own} AND best_points IS NOT NULL "
            "ORDER BY best_points DESC, started LIMIT 1",
            Opponent: "id, name, count(*), sum(me.place < them.place), sum(me.place > them.place) "
            f"FROM (SELECT match, side, place {own}) AS me JOIN results AS them USING (match) "
            "JOIN people ON id = person WHERE me.side != them.side GROUP BY id ORDER BY 3 DESC, 2",
            OnCamera: "sum(races), sum(races_won), round(60 * sum(plays) / sum(play_s), 1), "
            f"round(min(fastest_s), 1) {own} AND play_s > 0 GROUP BY person",
        }
        self._ratings.catch_up(group)
        with self._database.reading():
            return Career(
                id=person,
                name=name,
                rung=next(iter(self.ladder(season, person)), None),
                form=self._select(Placing, queries[Placing], values),
                best_hand=next(iter(self._select(BestHand, queries[BestHand], values)), None),
                head_to_head=self._select(Opponent, queries[Opponent], values),
                on_camera=next(iter(self._select(OnCamera, queries[OnCamera], values)), None),
            )

    def _select(self, kind: type[Row], query: str, values: Mapping[str, object]) -> list[Row]:
        """The columns come in the order of the fields."""
        rows = self._database.rows(f"SELECT {query}", **values)
        return [kind(**dict(zip(kind.model_fields, row, strict=False))) for row in rows]
