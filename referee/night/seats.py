"""Who sits where: for the hands to come, and in a hand that has been played."""

from collections.abc import Sequence

import numpy as np

from referee.errors import BadInputError, ConflictError
from referee.game.match import Side, side_name
from referee.game.names import LONGEST_NAME, check_different, name_key
from referee.game.recasting import Recasting
from referee.game.roster import Entrant, names
from referee.game.scoring import check_seats
from referee.night import matches, targets
from referee.night.lineups import Lineup
from referee.night.people import identify
from referee.storage.matches import StoredMatch
from referee.storage.records import KeptHand, MatchRecord
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand
from referee.table.geometry import depth_inside
from referee.table.table_file import TableFile
from referee.vision.scene.view import View


def new_hand(
    setup: MatchRecord, zones: TableFile | None, epoch: float, source: str | None = None
) -> KeptHand:
    """`zones` are the match's table, numbered. A typed hand has none."""
    order = setup.table.players if zones and setup.table else names(setup.roster)
    seats = {name: f"Seat {number}" for number, name in enumerate(order, 1)}
    return KeptHand(
        roster=[Entrant(player=seats[entrant.name], deck=entrant.deck) for entrant in setup.roster],
        rules=Recasting.renaming(seats).rules(setup.rules),
        table=zones,
        epoch=epoch,
        people={seats[entrant.name]: setup.ids(entrant.people) for entrant in setup.roster},
        guessed=setup.guessed and zones is not None,
        source=source,
    )


def watched_hand(
    setup: MatchRecord, zones: TableFile, epoch: float, source: str | None
) -> KeptHand:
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
    roster = match.record.roster
    if set(table.players) != set(names(roster)):
        raise BadInputError("every player needs one seat, and every seat a player")
    table = table.seating(table.players, {entrant.name for entrant in roster if entrant.partner})
    with store.database.transaction():
        fields = {"table": table, "guessed": False}
        store.matches.save(match.id, match.record.model_copy(update=fields))
        numbers = {*store.hands.with_guessed_seats(match.id), *store.hands.unfinished()}
        for hand in map(store.hands.get, sorted(numbers & set(match.hands))):
            if _is_answered_by(hand, table):
                reseat(store, hand.id, table.players)


def _is_answered_by(hand: StoredHand, table: TableFile) -> bool:
    old = hand.record.table
    if old is None or set(old.players) != set(table.players) or not old.fits(table.image_size):
        return False
    scale = old.image_size[0] / table.image_size[0]
    same_places = all(
        depth_inside(np.array(was.area), scale * np.mean(now.area, 0)) > 0
        for was, now in zip(old.seats, table.seats, strict=True)
    )
    return same_places and (hand.seats_guessed or not (hand.finished or hand.outcome.over))


def reseat(store: Store, number: int, players: Sequence[str]) -> None:
    """`players` are in the order of the hand's seats. They need not have been in the match."""
    with store.database.transaction():
        hand = store.hands.get(number)
        if len(players) != len(hand.seats):
            raise BadInputError(f"that hand has {len(hand.seats)} seats, not {len(players)}")
        check_seats(players)
        match = store.matches.get(hand.match)
        sides, people = [_side(match, name) for name in players], dict(match.record.people)
        check_different(name for side in sides for name in side)
        seating = {
            seat: tuple(identify(store, people, name) for name in side)
            for seat, side in zip(hand.seats, sides, strict=True)
        }
        if seating != hand.seating or hand.seats_guessed:
            store.matches.save(match.id, match.record.model_copy(update={"people": people}))
            store.hands.reseat(number, seating)


def _side(match: StoredMatch, name: str) -> Side:
    record = match.record
    known = [record.side(r.people) for hand in match.hands.values() for r in hand.results]
    for side in (*known, *(entrant.people for entrant in record.roster)):
        if name_key(side_name(side)) == name_key(name):
            return side
    side = tuple(person.strip() for person in name.split(" & ", 1))
    if not all(0 < len(person) <= LONGEST_NAME for person in side):
        raise BadInputError(f"a name has 1 to {LONGEST_NAME} printable characters: {name!r}")
    return side
