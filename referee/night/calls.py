"""The buttons that stop play, and taking one back."""

from collections.abc import Sequence

from referee.errors import BadInputError, ConflictError
from referee.game.decisions import Decision, Stop
from referee.night.club import targets
from referee.night.night import Night
from referee.storage.store import Store


def stop_play(night: Night, hand: int | None, also: Sequence[Decision] = ()) -> None:
    """Now. Of several people who press the button, the first counts."""
    targets.check_named(night.store, hand)
    feed, number, hands = night.feed, night.hand_on_the_table, night.store.hands
    if not (feed and number):
        raise BadInputError("no hand is being played")
    if hand not in (None, number):
        raise ConflictError("that hand is over, and the next has begun")
    with night.store.database.transaction():
        if batch := [Stop(t=feed.now()), *also] if hands.stopped_at(number) is None else also:
            hands.decide(number, batch)


def withdraw_call(store: Store, hand: int | None) -> None:
    """Whatever else was decided meanwhile stays."""
    with store.database.transaction():
        presses = store.hands.get(hand).presses if hand else []
        if not (hand and presses):
            raise BadInputError("there is no call to withdraw")
        for change in reversed(presses):
            store.hands.undo(hand, change.id)
