"""The match being played: who is in it, by which rules, and the hands that are typed in."""

import time
from collections.abc import Callable, Sequence

from referee.errors import BadInputError
from referee.game.decisions import Caller, Recount
from referee.game.names import check_different, name_key
from referee.game.roster import Entrant, names
from referee.game.rules import HouseRules
from referee.game.scoring import Count, check_caller, check_players
from referee.storage.matches import StoredMatch
from referee.storage.records import HandRecord, MatchRecord, Renaming
from referee.storage.store import Store
from referee.table.table_file import TableFile


class Scorebook:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def match(self) -> StoredMatch | None:
        with self._store.database.reading():
            number = self._store.settings.match
            return self._store.matches.get(number) if number else None

    @property
    def last_setup(self) -> MatchRecord | None:
        match = self.match or self._store.matches.latest()
        return match.record if match else None

    def required(self) -> StoredMatch:
        if (match := self.match) is None:
            raise BadInputError("no match has been started")
        return match

    def begin(self, roster: list[Entrant], rules: HouseRules) -> int:
        """At the last match's table, as far as its seats fit."""
        with self._store.database.transaction():
            record, match = self._record(roster, rules), self.match
            if match and not match.hands:
                self._store.matches.delete(match.id)
            self._store.set(match=(number := self._store.matches.add(record)))
        return number

    def change(
        self, roster: list[Entrant], rules: HouseRules, rescore: bool, renamed: dict[str, str]
    ) -> None:
        """With `rescore`, the points of past hands follow the new rules too."""
        with self._store.database.transaction():
            match = self.required()
            roster, renamed = _respelled(match, roster, renamed)
            record = self._record(roster, rules)
            record.renamings = match.record.renamings + _renamings(match, renamed)
            self._store.matches.save(match.id, record)
            points = rules.model_dump(include={"bonus", "penalty", "king_bonus"})
            for number in match.hands if rescore else ():
                own = self._store.hands.get(number).record.rules
                self._store.hands.change(number, rules=own.model_copy(update=points))

    def resume(self, number: int) -> None:
        self._store.set(match=self._store.matches.get(number).id)

    def delete(self, number: int) -> None:
        with self._store.database.transaction():
            hands = self._store.matches.get(number).hands
            if self._store.settings.match == number:
                self._store.set(match=None)
            self._store.matches.delete(number)
        self._store.recordings.delete(hands)

    def seat(self, table: TableFile) -> None:
        with self._store.database.transaction():
            match = self.required()
            if not is_seated(table, match.record.roster):
                raise BadInputError("every player needs one seat, and every seat a player")
            seated = _reseated(table, match.record.roster)
            self._store.matches.save(match.id, match.record.model_copy(update={"table": seated}))

    def add_hand(self, record: HandRecord, finished: bool) -> int:
        """The hand after a win starts a new match."""
        with self._store.database.transaction():
            match = self.required()
            won, setup = match.standings.winners, match.record
            number = self.begin(setup.roster, setup.rules) if won else match.id
            return self._store.hands.add(number, record, finished)

    def type_hand(self, counts: Sequence[Recount], caller: str | None) -> int:
        with self._store.database.transaction():
            setup = self.required().record
            seated = _speller(names(setup.roster))
            counts = [count.model_copy(update={"player": seated(count.player)}) for count in counts]
            caller = caller and seated(caller)
            if sorted(count.player for count in counts) != sorted(names(setup.roster)):
                raise BadInputError("a hand needs one count for each player")
            for count in counts:
                if count.player == caller:
                    check_caller(Count(count.player, count.center, count.nertz_left))
            record = HandRecord(roster=setup.roster, rules=setup.rules, epoch=time.time())
            number = self.add_hand(record, finished=True)
            self._store.hands.decide(number, [*counts, Caller(player=caller)])
        return number

    def _record(self, roster: list[Entrant], rules: HouseRules) -> MatchRecord:
        check_players(names(roster), rules)
        check_different(person for entrant in roster for person in entrant.people)
        for deck in filter(None, (entrant.deck for entrant in roster)):
            self._store.deck(deck)
        last = self.last_setup
        table = _reseated(last.table, roster) if last and last.table else None
        return MatchRecord(roster=roster, rules=rules, table=table)


def _speller(known: Sequence[str]) -> Callable[[str], str]:
    """Gives a name as it is known, if it is."""
    by_key = {name_key(name): name for name in known}
    return lambda name: name if name in known else by_key.get(name_key(name), name)


def _respelled(
    match: StoredMatch, roster: list[Entrant], renamed: dict[str, str]
) -> tuple[list[Entrant], dict[str, str]]:
    """Totals go by name, so one that is typed another way keeps its first spelling."""
    seats = [*match.standings.totals, *names(match.record.roster)]
    known = _speller([*seats, *(name for seat in seats for name in seat.split(" & "))])
    mended = {new for old, new in renamed.items() if name_key(old) == name_key(new)}  # on purpose
    respelled = [
        e
        if e.name in mended
        else e.model_copy(
            update={"player": known(e.player), "partner": e.partner and known(e.partner)}
        )
        for e in roster
    ]
    now = dict(zip(names(roster), names(respelled), strict=True))
    return respelled, {known(old): now.get(new, new) for old, new in renamed.items()}


def _renamings(match: StoredMatch, renamed: dict[str, str]) -> list[Renaming]:
    played = {name for hand in match.hands.values() for name in hand.points}
    if len({renamed.get(name, name) for name in played}) < len(played):
        raise BadInputError("someone of that name has played in this match already")
    return [Renaming(last_hand=max(match.hands), names=renamed)] if renamed and played else []


def is_seated(table: TableFile | None, roster: Sequence[Entrant]) -> bool:
    return table is not None and set(table.players) == set(names(roster))


def _reseated(table: TableFile, roster: Sequence[Entrant]) -> TableFile:
    """Those who stay keep their seats, and newcomers take the seats that are left."""
    staying = {entrant.name: entrant for entrant in roster}
    newcomers = [entrant for entrant in roster if entrant.name not in table.players]
    seats = []
    for seat in table.seats:
        if entrant := staying.get(seat.name) or (newcomers.pop(0) if newcomers else None):
            fields = {"name": entrant.name, "partners": bool(entrant.partner), "back": None}
            seats.append(seat.model_copy(update=fields))
    return table.model_copy(update={"seats": seats})
