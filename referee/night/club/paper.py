"""A match that was scored on paper, entered with its date."""

import datetime as dt

from pydantic import BaseModel, ConfigDict, Field

from referee.errors import BadInputError
from referee.game.names import check_different, find_player, name_key
from referee.game.roster import Entrant, Name, Roster, names
from referee.game.rules import HouseRules, SignedPoints
from referee.night.club import matches
from referee.night.club.people import identify, side_meant
from referee.storage.records import MatchRecord, Paper
from referee.storage.season import midnight
from referee.storage.store import Store

FIRST_YEAR = 1971
EVENING_S = 19 * 3600


class PaperMatch(BaseModel):
    """With either `hands` or `totals`. The highest total wins."""

    model_config = ConfigDict(extra="forbid")

    date: dt.date
    roster: Roster
    group: Name | None = None
    hands: list[dict[str, SignedPoints]] = Field(
        default=[], max_length=200, description="The points of each. Leave out whoever sat out"
    )
    totals: dict[str, SignedPoints] = {}


def enter(store: Store, sheet: PaperMatch, number: int | None = None) -> int:
    """In place of the paper match with this `number`, if one is given."""
    if sheet.date > dt.date.today():
        raise BadInputError(f"{sheet.date} is still to come")
    if sheet.date.year < FIRST_YEAR:
        raise BadInputError(f"{sheet.date} is too long ago; check the year")
    with store.database.transaction():
        old = None if number is None else store.matches.get(number).record
        if old and not old.paper:
            raise BadInputError("that match was not entered from paper")
        if old and old.adjustments:
            raise BadInputError("withdraw the match's adjustments first")
        record = _record_of(store, sheet, old.people if old else {})
        started = min(midnight(sheet.date) + EVENING_S, dt.datetime.now().timestamp())
        if number is None:
            return store.matches.add(record, started)
        store.matches.save(number, record)
        store.matches.redate(number, started)
        store.people.forget_strays()
    return number


def _record_of(store: Store, sheet: PaperMatch, before: dict[int, str]) -> MatchRecord:
    """Those who were in it `before` a correction have not played again."""
    if not sheet.roster[1:]:
        raise BadInputError("a match from paper needs at least two players or teams")
    if bool(sheet.hands) == bool(sheet.totals):
        raise BadInputError("give either the points of each hand or the final totals")
    sides = [side_meant(store, before, entrant.people) for entrant in sheet.roster]
    check_different(everyone := [name for side in sides for name in side])
    players, rows = names(sheet.roster), []
    for hand in sheet.hands or [sheet.totals]:
        check_different(hand)
        points = {find_player(name, players): value for name, value in hand.items()}
        if not points:
            raise BadInputError("a hand has no points in it")
        rows.append([points.get(player) for player in players])
    if idle := [p for seat, p in enumerate(players) if all(row[seat] is None for row in rows)]:
        raise BadInputError(f"there are no points for {', '.join(idle)}")
    people, known = dict[int, str](), {name_key(name): p for p, name in before.items()}
    for name in everyone:
        people[known.get(name_key(name)) or identify(store, people, name)] = name
    return MatchRecord(
        roster=[Entrant.of(side, None) for side in sides],
        rules=HouseRules(),
        people=people,
        group=matches.spelt_as_before(store, sheet.group),
        paper=Paper(points=rows, totals_only=not sheet.hands),
    )
