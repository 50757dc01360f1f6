"""The buttons that stop play."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException

from referee.game.decisions import Caller, Decision, Void
from referee.night import calls
from referee.night.club import targets
from referee.storage.commands import Command
from referee.storage.guests import Role
from referee.web.access import ANYONE, KEEPERS, AtHouse, House, Visitor
from referee.web.commands import ForHand, Sent

router = APIRouter(tags=["live"], dependencies=ANYONE)


@router.post("/call", status_code=204)
def call(house: AtHouse, sent: Sent, hand: ForHand = None) -> None:
    """Someone calls Nertz now."""
    _stop(house, sent, hand, [])


@router.delete("/call", status_code=204)
def withdraw_call(house: AtHouse, sent: Sent, role: Visitor, hand: ForHand = None) -> None:
    """The button was pressed by mistake. Anyone may say so while the hand is on the table."""
    store, on_the_table = house.night.store, house.night.hand_on_the_table
    targets.check_named(store, hand)
    if hand not in (None, on_the_table) and role not in (Role.HOST, Role.SCOREKEEPER):
        raise HTTPException(403, "that hand is over, so only the host or a scorekeeper may do this")
    store.commands.once(sent, lambda: calls.withdraw_call(store, hand or on_the_table))


@router.post("/no-caller", status_code=204, dependencies=KEEPERS)
def no_caller(house: AtHouse, sent: Sent, hand: ForHand = None) -> None:
    """Everyone is stuck: the hand ends now, and is scored."""
    _stop(house, sent, hand, [Caller(player=None)])


@router.post("/redeal", status_code=204, dependencies=KEEPERS)
def redeal(house: AtHouse, sent: Sent, hand: ForHand = None) -> None:
    """The hand ends now, and doesn't count."""
    _stop(house, sent, hand, [Caller(player=None), Void()])


def _stop(house: House, sent: Command | None, hand: int | None, also: Sequence[Decision]) -> None:
    house.night.store.commands.once(sent, lambda: calls.stop_play(house.night, hand, also))
