"""The buttons that stop play."""

from fastapi import APIRouter, HTTPException

from referee.game.decisions import Caller, Void
from referee.night import calls
from referee.night.club import targets
from referee.storage.guests import Role
from referee.web.access import ANYONE, KEEPERS, AtHouse, Visitor
from referee.web.commands import ForHand, Once

router = APIRouter(tags=["live"], dependencies=ANYONE)


@router.post("/call", status_code=204)
def call(house: AtHouse, once: Once, hand: ForHand = None) -> None:
    """Someone calls Nertz now."""
    once(lambda _: calls.stop_play(house.night, hand))


@router.delete("/call", status_code=204)
def withdraw_call(house: AtHouse, once: Once, role: Visitor, hand: ForHand = None) -> None:
    """The button was pressed by mistake. Anyone may say so while the hand is on the table."""
    store, on_the_table = house.night.store, house.night.hand_on_the_table
    targets.check_named(store, hand)
    if hand not in (None, on_the_table) and role not in (Role.HOST, Role.SCOREKEEPER):
        raise HTTPException(403, "that hand is over, so only the host or a scorekeeper may do this")
    once(calls.withdraw_call, hand or on_the_table)


@router.post("/no-caller", status_code=204, dependencies=KEEPERS)
def no_caller(house: AtHouse, once: Once, hand: ForHand = None) -> None:
    """Everyone is stuck: the hand ends now, and is scored."""
    once(lambda _: calls.stop_play(house.night, hand, [Caller(player=None)]))


@router.post("/redeal", status_code=204, dependencies=KEEPERS)
def redeal(house: AtHouse, once: Once, hand: ForHand = None) -> None:
    """The hand ends now, and doesn't count."""
    once(lambda _: calls.stop_play(house.night, hand, [Caller(player=None), Void()]))
