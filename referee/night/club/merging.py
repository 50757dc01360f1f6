"""Two entries of one person made one, and parted again.

A command settles the people and the open tables at once. `carry_on` then moves the other matches,
a few at a time, so that no table waits for a long history.
"""

from dataclasses import replace
from functools import partial

from referee.errors import BadInputError, ConflictError
from referee.night.club.people import relabelled
from referee.night.club.presence import playing
from referee.storage.commands import Command
from referee.storage.matches import StoredMatch
from referee.storage.merges import Merge, Share
from referee.storage.people import StoredPerson
from referee.storage.store import Store

HANDS_A_TURN = 100  # some hundredths of a second
INHERITED = ("deck", "handicap", "member")


def join(store: Store, person: int, into: int, command: Command | None) -> None:
    carry_on(store)
    store.commands.once(command, lambda: begin(store, person, into))
    carry_on(store)


def part(store: Store, number: int, command: Command | None) -> None:
    store.commands.once(command, lambda: undo(store, number))
    carry_on(store)


def begin(store: Store, person: int, into: int) -> int:
    """All that `person` played becomes the other's, and `person` goes. Returns the merge's id."""
    with store.database.transaction():
        gone, kept = store.people.get(person), store.people.get(into)
        if gone == kept:
            raise BadInputError("choose two different entries to merge")
        _check_settled(store)
        theirs = store.matches.of_person(person)
        shared = set(theirs) & set(store.matches.of_person(into))
        if any(_met_in(store, store.matches.get(number), person, into) for number in shared):
            raise BadInputError(f"{gone.name} and {kept.name} sat at one table, so they are two")
        if {person, into} <= (at := playing(store)).keys():
            raise ConflictError(
                f"{gone.name} is playing at table {at[person]} and {kept.name} at table "
                f"{at[into]}; merge them once one of those matches is over"
            )
        merge = store.merges.add(gone, kept, theirs)
        store.people.put(_heir(merge))
        store.people.delete(person)
        store.guests.follow(gone.name, kept.name)
        _move_open_matches(store, merge)
    return merge.id


def undo(store: Store, number: int) -> None:
    """Matches that were begun since stay with the entry that was kept."""
    with store.database.transaction():
        merge = store.merges.get(number)
        if merge.undone:
            return
        if later := store.merges.resting_on(merge):
            raise ConflictError(f"first undo the later merge of {later[0].gone.name}")
        _check_settled(store, but=merge)
        if (namesake := store.people.named(merge.gone.name)) and namesake.id != merge.gone.id:
            raise ConflictError(f"someone else is named {merge.gone.name} now; rename them first")
        now, heir = store.people.get(merge.kept.id), _heir(merge)
        untouched = (f for f in (*INHERITED, "left") if getattr(now, f) == getattr(heir, f))
        own = {field: getattr(merge.kept, field) for field in untouched}
        store.people.put(replace(now, **own))
        store.people.put(merge.gone)
        _move_open_matches(store, store.merges.turn_back(merge))


def carry_on(store: Store) -> None:
    """Also with whatever a kill left half done."""

    def move_some() -> bool:
        for merge in store.merges.unfinished()[-1:]:
            hands, waiting = 0, store.merges.waiting(merge)
            for match in map(store.matches.get, waiting):
                _move(store, merge, match)
                if (hands := hands + 1 + len(match.summaries)) >= HANDS_A_TURN:
                    break
            if merge.undone and not waiting:
                store.merges.forget(merge)
        return bool(store.merges.unfinished())

    if store.merges.unfinished():
        store.database.in_turns(move_some)


def _check_settled(store: Store, but: Merge | None = None) -> None:
    if any(merge != but for merge in store.merges.unfinished()):
        raise ConflictError("another merge is still under way; try again in a moment")


def _heir(merge: Merge) -> StoredPerson:
    gone, kept = merge.gone, merge.kept
    fields = {field: getattr(kept, field) or getattr(gone, field) for field in INHERITED}
    return replace(kept, left=kept.left and gone.left, **fields)


def _met_in(store: Store, match: StoredMatch, *two: int) -> bool:
    if not {*two} <= match.record.people.keys():
        return False
    tables = [match.record.seated, *({*made.people} for made in match.record.adjustments)]
    for hand in match.hands:
        seatings = store.hands.seatings(hand).values()
        tables += [{one for side in seating.values() for one in side} for seating in seatings]
    return any({*two} <= table for table in tables)


def _move_open_matches(store: Store, merge: Merge) -> None:
    for number in {*store.merges.waiting(merge)} & {*store.tables.open_matches}:
        _move(store, merge, store.matches.get(number))


def _move(store: Store, merge: Merge, match: StoredMatch) -> None:
    gone, kept, people = merge.gone.id, merge.kept.id, match.record.people
    if merge.undone:
        share = store.merges.share(merge, match.id)
        if kept in people:
            _give(store, match, kept, gone, share)
        store.merges.release(merge, match.id)
    elif gone not in people:  # they left it before they had played
        store.merges.release(merge, match.id)
    elif _met_in(store, match, gone, kept):  # since the merge began, which shows them to be two
        store.people.put(merge.gone)
        store.merges.release(merge, match.id)
    else:
        store.merges.keep_share(merge, match.id, _share(store, match, gone, kept))
        name = people.get(kept) or store.people.get(kept).name
        _give(store, match, gone, kept, Share(name=name, seated=True))


def _share(store: Store, match: StoredMatch, gone: int, kept: int) -> Share:
    record = match.record
    if kept not in record.people:
        return Share(name=record.people[gone], seated=True)
    hands: dict[int, dict[int, bool]] = {}
    for hand in match.hands:
        for change, seating in store.hands.seatings(hand).items():
            if there := {gone, kept} & {one for side in seating.values() for one in side}:
                hands.setdefault(hand, {})[change] = gone in there
    return Share(
        name=record.people[gone],
        seated=gone in record.seated,
        hands=hands,
        adjustments={made.id: gone in made.people for made in record.adjustments},
    )


def _give(store: Store, match: StoredMatch, old: int, new: int, share: Share) -> None:
    """The `share` of what `old` has in the match goes to `new`, under the share's name."""
    record = match.record
    adjustments = [
        made.model_copy(update={"people": tuple(new if p == old else p for p in made.people)})
        if share.has_adjustment(made.id)
        else made
        for made in record.adjustments
    ]
    people = record.people | {new: share.name}
    store.matches.save(match.id, record, people=people)  # hands are read with both their names
    for hand in match.hands:
        store.hands.replace_person(hand, old, new, partial(share.has_seating, hand))
    needed = store.hands.people_in(match.id) | {p for made in adjustments for p in made.people}
    if share.seated:
        record = relabelled(record, old, share.name)
    else:
        needed |= record.seated
    people = {p: name for p, name in people.items() if p != old or p in needed}
    store.matches.save(match.id, record, people=people, adjustments=adjustments)
