"""What a scorekeeper does to a whole match: points put on or taken off, its end, and its group."""

from collections.abc import Collection

from referee.errors import BadInputError, ConflictError, NotFoundError
from referee.game.names import find_player, listed, name_key
from referee.night.club import matches
from referee.storage.matches import StoredMatch
from referee.storage.records import Adjustment
from referee.storage.store import Store

MOST_ADJUSTMENTS = 200


def adjust(store: Store, number: int, player: str, points: int, reason: str) -> int:
    """It counts with the last hand that was played, so it can decide the match."""
    with store.database.transaction():
        match = store.matches.get(number)
        record = match.record
        if len(record.adjustments) >= MOST_ADJUSTMENTS:
            raise BadInputError(f"a match takes at most {MOST_ADJUSTMENTS} adjustments")
        sides = match.with_newcomers.sides
        made = Adjustment(
            id=record.adjusted + 1,
            people=record.ids(sides[find_player(player, sides)]),
            points=points,
            reason=reason,
            hand=_last_hand(match),
        )
        adjustments = [*record.adjustments, made]
        store.matches.save(number, record, adjustments=adjustments, adjusted=made.id)
    return made.id


def withdraw(store: Store, number: int, adjustment: int) -> None:
    with store.database.transaction():
        match = store.matches.get(number)
        if adjustment > match.record.adjusted:
            raise NotFoundError(f"there is no adjustment {adjustment}")
        left = [made for made in match.record.adjustments if made.id != adjustment]
        store.matches.save(number, match.record, adjustments=left)


def finish(store: Store, number: int, expected: Collection[str] | None = None) -> None:
    """The leader wins. Leaders who are level share the win. They must be those `expected`."""
    with store.database.transaction():
        match = store.matches.get(number)
        if not match.standings.hands:
            raise BadInputError("no hand has been played, so nobody leads")
        winners = match.standings.finished().winners
        if expected is not None and {*map(name_key, expected)} != {*map(name_key, winners)}:
            raise ConflictError(
                f"the score has changed, and {listed(winners)} would win now; nothing was changed"
            )
        if not match.standings.winners:
            store.matches.save(number, match.record, finished_after=_last_hand(match))


def play_on(store: Store, number: int) -> None:
    with store.database.transaction():
        store.matches.save(number, store.matches.get(number).record, finished_after=None)


def move_to_group(store: Store, number: int, group: str | None) -> None:
    with store.database.transaction():
        record = store.matches.get(number).record
        store.matches.save(number, record, group=matches.spelt_as_before(store, group))


def _last_hand(match: StoredMatch) -> int | None:
    return next((n.id for n in reversed(match.lines) if n.counts and not n.after_end), None)
