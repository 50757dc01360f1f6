"""A club's members: adding one, a handicap, and two entries that are one person."""

from referee.errors import BadInputError
from referee.game.names import name_key
from referee.night.people import check_own_name, relabelled
from referee.storage.matches import StoredMatch
from referee.storage.records import Seating
from referee.storage.store import Store


def enlist(store: Store, name: str) -> int:
    """They stay on the list though they are in no match. Twice is as once."""
    check_own_name(name)
    with store.database.transaction():
        known = store.people.named(name)
        person = known.id if known else store.people.add(name)
        store.people.set_member(person, True)
    return person


def strike_off(store: Store, person: int) -> None:
    """Someone who has played stays in their matches."""
    with store.database.transaction():
        store.people.set_member(store.people.get(person).id, False)
        store.people.forget_strays()


def give_handicap(store: Store, person: int, size: int | None) -> None:
    """It also holds from the next hand on, at any open table where they play alone."""
    with store.database.transaction():
        store.people.give_handicap(store.people.get(person).id, size)
        for match in map(store.matches.get, store.tables.open_matches):
            record = match.record
            if name := next(
                (e.name for e in record.roster if record.ids(e.people) == (person,)), ""
            ):
                sizes = record.rules.handicaps.items()
                others = {who: n for who, n in sizes if name_key(who) != name_key(name)}
                handicaps = others | ({name: size} if size else {})
                rules = record.rules.model_copy(update={"handicaps": handicaps})
                fields = {"rules": rules, "edition": record.edition + 1}
                store.matches.save(match.id, record.model_copy(update=fields))


def merge(store: Store, person: int, into: int) -> None:
    """All that `person` played becomes the other's, and `person` goes."""
    with store.database.transaction():
        gone, kept = store.people.get(person), store.people.get(into)
        if gone == kept:
            raise BadInputError("choose two different entries to merge")

        def moved(side: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(into if one == person else one for one in side)

        def reseated(seating: Seating) -> Seating:
            return {seat: moved(side) for seat, side in seating.items()}

        for match in store.matches.with_person(person):
            if _met_in(store, match, {person, into}):
                raise BadInputError(
                    f"{gone.name} and {kept.name} sat at one table, so they are two"
                )
            name = match.record.people.get(into, kept.name)
            record = relabelled(match.record, person, name)
            adjustments = [
                a.model_copy(update={"people": moved(a.people)}) for a in record.adjustments
            ]
            people = record.people | {into: name}
            store.matches.save(match.id, record.model_copy(update={"people": people}))
            for hand in match.hands:
                store.hands.hand_over(hand, reseated)
            del people[person]
            fields = {"people": people, "adjustments": adjustments}
            store.matches.save(match.id, record.model_copy(update=fields))
        store.people.give_deck(into, kept.deck or gone.deck)
        store.people.give_handicap(into, kept.handicap or gone.handicap)
        store.people.set_member(into, kept.member or gone.member)
        strike_off(store, person)


def _met_in(store: Store, match: StoredMatch, two: set[int]) -> bool:
    record = match.record
    if not two <= record.people.keys():
        return False
    seatings = [{entrant.name: record.ids(entrant.people) for entrant in record.roster}]
    for hand in map(store.hands.get, match.hands):
        seatings += [hand.kept.people, *(c.seating for c in hand.changes if c.seating)]
    return any(two <= {one for side in seating.values() for one in side} for seating in seatings)
