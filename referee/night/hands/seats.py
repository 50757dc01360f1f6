"""Who sits where: for the hands to come, and in a hand that has been played."""

import itertools
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from referee.errors import BadInputError, ConflictError
from referee.game.match import Side, side_name
from referee.game.names import LONGEST_NAME, check_different, name_key
from referee.game.recasting import Recasting
from referee.game.roster import Entrant, names
from referee.game.scoring import check_seats
from referee.night.club import matches, targets
from referee.night.club.lineups import Lineup
from referee.night.club.people import identify, side_meant
from referee.night.hands.repeats import lineage
from referee.storage.matches import StoredMatch
from referee.storage.records import HandRecord, MatchRecord, Seating
from referee.storage.store import Store
from referee.storage.stored_hand import Change, StoredHand
from referee.table.geometry import depth_inside
from referee.table.table_file import TableFile
from referee.vision.scene.view import View

Sitting: TypeAlias = list[tuple[int, ...]]  # the people at each seat, in order


def new_hand(
    setup: MatchRecord, zones: TableFile | None, epoch: float, source: str | None = None
) -> HandRecord:
    """`zones` are the match's table, numbered. A typed hand has none."""
    order = setup.table.players if zones and setup.table else names(setup.roster)
    seats = {name: f"Seat {number}" for number, name in enumerate(order, 1)}
    return HandRecord(
        roster=[Entrant(player=seats[entrant.name], deck=entrant.deck) for entrant in setup.roster],
        rules=Recasting.renaming(seats).rules(setup.rules),
        table=zones,
        epoch=epoch,
        people={seats[name]: side for name, side in setup.sides.items()},
        guessed=setup.guessed and zones is not None,
        source=source,
    )


def watched_hand(
    setup: MatchRecord, zones: TableFile, epoch: float, source: str | None
) -> HandRecord:
    """Its backs are learned at the seats, since decks may have been passed on."""
    hand = new_hand(setup, zones, epoch, source)
    return hand.model_copy(update={"roster": [Entrant(player=e.player) for e in hand.roster]})


def begin_seated(store: Store, lineup: Lineup, table: TableFile, in_place_of: int | None) -> int:
    """A new match, whose roster is in the order of the seats. An open one gives way if named."""
    if len(lineup.roster) != (seats := len(table.seats)):
        raise BadInputError(f"the picture has {seats} seats, and each needs one name")
    with store.database.transaction():
        playing = store.filmed_match
        if playing and not playing.standings.over and playing.id != in_place_of:
            raise ConflictError("a match is being played, so no other was begun")
        place = targets.under_the_camera(store, in_place_of)
        match = store.matches.get(matches.begin(store, place, lineup.roster, lineup.rules))
        save_table(store, match, table.seating(names(match.record.roster)))
    return match.id


def save_table(store: Store, match: StoredMatch, table: TableFile) -> None:
    """It also answers for the hand being played, and for those whose seats were only guessed."""
    if table.plane is None:
        raise BadInputError("the table has no 'plane'; take it from a proposal")
    View.fitted(table, table.image_size, [])
    if set(table.players) != set(names(match.record.roster)):
        raise BadInputError("every player needs one seat, and every seat a player")
    table = match.record.table_for(table, table.players)
    with store.database.transaction():
        record = match.record.model_copy(update={"table": table, "guessed": False})
        store.matches.save(match.id, record)
        numbers = {*store.hands.with_guessed_seats(match.id), *store.hands.unfinished()}
        answered = []
        for hand in map(store.hands.get, sorted(numbers & set(match.hands))):
            if _is_answered_by(hand, table) and (change := reseat(store, hand.id, table.players)):
                answered.append(change)
        move = [_sitting(match.record), _sitting(record)]
        changed = move[0] != move[1] or match.record.guessed
        if changed and (leader := _lead(store, match, move, answered)):
            store.hands.lead(leader, answered)


def _sitting(record: MatchRecord) -> Sitting:
    """Who has each seat for the next hand."""
    players = record.table.players if record.table and record.has_seats else ()
    return [record.sides[name] for name in players]


def _lead(store: Store, match: StoredMatch, move: list[Sitting], answered: list[int]) -> int | None:
    """The change that has just moved the people of the last filmed hand in the same way.

    The next hand may have begun meanwhile. One that was only `answered` leads if no other does.
    """
    filmed = (hand for hand in map(store.hands.get, reversed(match.hands)) if hand.record.table)
    alike = [
        change.id
        for hand in itertools.islice(filmed, 2)
        if (change := hand.to_undo) and change.seating
        if [_in_order(hand, hand.seating_before), _in_order(hand, hand.seating)] == move
    ]
    return min(alike, key=answered.__contains__, default=None)


def follow(store: Store, was: StoredHand, change: Change) -> None:
    """`change` has just been undone or redone, and `was` is its hand just before.

    All else that the change set goes with it, unless people have set that anew.
    """
    if change.led_by != change.id:
        return
    for other in map(store.hands.get, store.hands.led_by(change.id)):
        own = other.to_redo if change.undone else other.to_undo
        if own and own.led_by == change.id:
            (store.hands.redo if change.undone else store.hands.undo)(other.id, own.id)
    now = store.hands.get(was.id)
    before, after = _in_order(was, was.seating), _in_order(now, now.seating)
    for match in map(store.matches.get, {was.match, *store.tables.open_matches}):
        came_of = (earlier.id for earlier in lineage(store, match))
        if _sitting(match.record) == before and {*after} == {*before} and was.match in came_of:
            _seat_again(store, match, after, now.seats_guessed)


def _seat_again(store: Store, match: StoredMatch, sitting: Sitting, guessed: bool) -> None:
    """For the hands to come, and for one that has been begun in the seats as they were."""
    record, players = match.record, [side_name(match.record.side(side)) for side in sitting]
    table = record.table and record.table_for(record.table, players)
    store.matches.save(match.id, record, table=table, guessed=guessed)
    for hand in map(store.hands.get, {*store.hands.unfinished()} & {*match.hands}):
        if _in_order(hand, hand.seating) == _sitting(record) != sitting:
            reseat(store, hand.id, players)


def _in_order(hand: StoredHand, seating: Seating) -> Sitting:
    return [seating[seat] for seat in hand.seats]


def _is_answered_by(hand: StoredHand, table: TableFile) -> bool:
    old = hand.setup.table
    if old is None or set(old.players) != set(table.players) or not old.fits(table.image_size):
        return False
    scale = old.image_size[0] / table.image_size[0]
    same_places = all(
        depth_inside(np.array(was.area), scale * np.mean(now.area, 0)) > 0
        for was, now in zip(old.seats, table.seats, strict=True)
    )
    return same_places and (hand.seats_guessed or not (hand.finished or hand.outcome.over))


def reseat(store: Store, number: int, players: Sequence[str]) -> int | None:
    """`players` are in the order of the hand's seats. They need not have been in the match.

    Returns the change, if it is one.
    """
    with store.database.transaction():
        hand = store.hands.get(number)
        if len(players) != len(hand.seats):
            raise BadInputError(f"that hand has {len(hand.seats)} seats, not {len(players)}")
        check_seats(players)
        match = store.matches.get(hand.match)
        sides, people = [_side(store, match, name) for name in players], dict(match.record.people)
        check_different(name for side in sides for name in side)
        seating = {
            seat: tuple(identify(store, people, name) for name in side)
            for seat, side in zip(hand.seats, sides, strict=True)
        }
        if seating == hand.seating and not hand.seats_guessed:
            return None
        store.matches.save(match.id, match.record, people=people)
        store.hands.reseat(number, seating)
        return store.hands.get(number).changes[-1].id


def _side(store: Store, match: StoredMatch, name: str) -> Side:
    record = match.record
    known = [record.side(r.people) for hand in match.hands.values() for r in hand.results]
    for side in (*known, *(entrant.people for entrant in record.roster)):
        if name_key(side_name(side)) == name_key(name):
            return side
    side = side_meant(store, record.people, (name.strip(),))
    if not all(0 < len(person) <= LONGEST_NAME for person in side):
        raise BadInputError(f"a name has 1 to {LONGEST_NAME} printable characters: {name!r}")
    return side
