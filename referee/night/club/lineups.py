"""Who is in a match, and by which rules. A change holds from the next hand on."""

from collections.abc import Mapping
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from referee.errors import BadInputError, ConflictError
from referee.game.match import side_name
from referee.game.names import check_different, name_key
from referee.game.roster import Entrant, Id, Name, Roster, names
from referee.game.rules import GOAL, HouseRules
from referee.game.scoring import check_players
from referee.night.club.people import identify, rename, side_meant
from referee.night.club.presence import check_seating
from referee.storage.matches import StoredMatch
from referee.storage.records import MatchRecord, Seating
from referee.storage.store import Store

Ids: TypeAlias = tuple[int, ...]  # the people of a side
LINED_UP = {"roster", "rules", "people", "table", "guessed"}
RESCORED = {"bonus", "penalty", "king_bonus", *GOAL}


class Lineup(BaseModel):
    model_config = ConfigDict(extra="forbid")

    roster: Roster
    rules: HouseRules = HouseRules()


class LineupChange(Lineup):
    rescore: bool = Field(
        default=False, description="Apply the new points and target to past hands too"
    )
    renamed: dict[str, str] = Field(
        default={}, description="Old names to new: this match's hands go to the new ones"
    )
    relabelled: dict[Id, Name] = Field(
        default={}, description="People's ids to their new names, in every match"
    )
    edition: int | None = Field(
        default=None,
        description="The match's, when it was read. If it is outdated, nothing changes",
    )


def first_record(
    store: Store, roster: list[Entrant], rules: HouseRules, last: MatchRecord | None
) -> MatchRecord:
    record = _lined_up(store, roster, rules, {})
    _remember_handicaps(store, record, last)
    return _seated_as(record, last, {}) if last else record


def change_lineup(store: Store, number: int, change: LineupChange) -> None:
    with store.database.transaction():
        _check_current(store, store.matches.get(number), change.edition)
        for person, name in change.relabelled.items():
            rename(store, person, name)
        match = store.matches.get(number)
        old, pairs = match.record, _renamed_sides(match, change)
        record = _lined_up(store, change.roster, change.rules, _respelled(old, pairs, change))
        _remember_handicaps(store, record, old)
        moves = {was: record.ids(record.roster[seat].people) for was, seat in pairs.items()}
        _check_hand_over(match, moves)
        if place := store.tables.with_match(number):
            check_seating(store, place.number, record, staying=old.seated)
        kept = {field: value for field, value in old if field not in LINED_UP}
        kept["edition"] = old.edition + 1
        kept["adjustments"] = [
            made.model_copy(update={"people": moves.get(made.people, made.people)})
            for made in old.adjustments
        ]
        record = _seated_as(record, old, moves).model_copy(update=kept)
        store.matches.save(number, record)
        for hand in match.hands:
            if any(was != now for was, now in moves.items()):
                store.hands.hand_over(hand, lambda seating: _moved(seating, moves))
            if change.rescore:
                own = store.hands.get(hand).record.rules
                rules = own.model_copy(update=change.rules.model_dump(include=RESCORED))
                store.hands.change(hand, rules=rules)
        _forget_leavers(store, number, record)


def _check_current(store: Store, match: StoredMatch, edition: int | None) -> None:
    if match.standings.over and not store.tables.with_match(match.id):
        raise ConflictError("that match is over, and another has begun; nothing was saved")
    if edition not in (None, match.record.edition):
        raise ConflictError("the players or rules were changed on another page; nothing was saved")


def _lined_up(
    store: Store, roster: list[Entrant], rules: HouseRules, people: dict[int, str]
) -> MatchRecord:
    """Someone who is among `people` keeps the spelling that they have there."""
    check_players(names(roster), rules)
    sides = [side_meant(store, people, entrant.people) for entrant in roster]
    check_different(name for side in sides for name in side)
    respelled, handicaps = [], dict(rules.handicaps)
    for entrant, side in zip(roster, sides, strict=True):
        if entrant.deck:
            store.deck(entrant.deck)
        ids = [identify(store, people, name) for name in side]
        respelled.append(Entrant.of(tuple(people[person] for person in ids), entrant.deck))
        for person in ids:
            store.people.change(person, deck=entrant.deck)
        for typed in rules.handicaps if side != entrant.people else ():
            if name_key(typed) == name_key(entrant.name):
                handicaps[side_name(side)] = handicaps.pop(typed)
    check_players(names(respelled))
    rules = rules.model_copy(update={"handicaps": handicaps})
    return MatchRecord(roster=respelled, rules=rules, people=people)


def _remember_handicaps(store: Store, record: MatchRecord, last: MatchRecord | None) -> None:
    """Only one that has just been given. A match without it, or a repeat, changes nobody's own."""
    for entrant in record.roster:
        size, before = record.rules.handicap(entrant.name), last and last.rules
        if size and not entrant.partner and not (before and before.handicap(entrant.name) == size):
            store.people.change(record.ids(entrant.people)[0], handicap=size)


def _renamed_sides(match: StoredMatch, change: LineupChange) -> dict[Ids, int]:
    """For each side that is renamed, its place in the new roster."""
    record, new = match.record, names(change.roster)
    if not set(change.renamed.values()) <= set(new):
        raise BadInputError("a new name must be one of the players'")
    sides = [*_played(match), *record.sides.values()]
    places = {name_key(old): new.index(name) for old, name in change.renamed.items()}
    keys = {side: name_key(side_name(record.side(side))) for side in sides}
    return {side: places[key] for side, key in keys.items() if key in places}


def _respelled(old: MatchRecord, pairs: Mapping[Ids, int], change: LineupChange) -> dict[int, str]:
    """A name that is renamed to another spelling of itself is being mended."""
    return old.people | {
        person: name
        for side, place in pairs.items()
        for person, name in zip(side, change.roster[place].people, strict=False)
        if name_key(name) == name_key(old.people[person])
    }


def _played(match: StoredMatch) -> list[Ids]:
    return list(dict.fromkeys(r.people for hand in match.hands.values() for r in hand.results))


def _check_hand_over(match: StoredMatch, moves: Mapping[Ids, Ids]) -> None:
    played = _played(match)
    if len({moves.get(side, side) for side in played}) < len(played):
        raise BadInputError("someone of that name has played in this match already")


def _moved(seating: Seating, moves: Mapping[Ids, Ids]) -> Seating:
    moved = {seat: moves.get(side, side) for seat, side in seating.items()}
    if len(set(moved.values())) < len(moved):
        raise BadInputError("someone of that name has had a seat in this match already")
    return moved


def _seated_as(record: MatchRecord, last: MatchRecord, moves: Mapping[Ids, Ids]) -> MatchRecord:
    """Those who stay keep their seats. Newcomers get the seats that are left, as a guess."""
    if last.table is None:
        return record
    sat, waiting = last.sides, {side: name for name, side in record.sides.items()}
    sitting: dict[int, str] = {}
    for place, name in enumerate(last.table.players):
        had = set(moves.get(sat[name], sat[name]))
        if side := next((side for side in waiting if had & set(side)), None):
            sitting[place] = waiting.pop(side)
    free = (place for place in range(len(last.table.seats)) if place not in sitting)
    guesses = dict(zip(free, waiting.values(), strict=False))
    sitting = dict(sorted((sitting | guesses).items()))
    table = last.table.model_copy(update={"seats": [last.table.seats[place] for place in sitting]})
    table = record.table_for(table, sitting.values())
    return record.model_copy(update={"table": table, "guessed": last.guessed or bool(guesses)})


def _forget_leavers(store: Store, number: int, record: MatchRecord) -> None:
    """Those who left the match before they had played in it."""
    needed = store.hands.people_in(number) | record.seated
    needed |= {person for made in record.adjustments for person in made.people}
    people = {person: name for person, name in record.people.items() if person in needed}
    store.matches.save(number, record, people=people)
    store.people.forget_strays()
