"""Hands: typing them in, reading them, and ruling on them."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException
from pydantic import Field

from referee.game.decisions import Decision, TypedCount
from referee.game.roster import Id
from referee.game.rules import MOST_PLAYERS
from referee.night.hands import own_counts, scorebook, seats
from referee.storage.store import Store
from referee.web.access import (
    ANYONE,
    KEEPERS,
    KEEPING,
    AtHouse,
    InStore,
    Looking,
    Phone,
    Visitor,
)
from referee.web.commands import STABLE, Asked, ForChange, ForMatch, Made, Once
from referee.web.hand_view import HandView, hand_view
from referee.web.privacy import hand_for
from referee.web.review_view import Review, review_of

router = APIRouter(tags=["hands"], dependencies=ANYONE)


class TypedHand(Asked):
    counts: list[TypedCount] = Field(max_length=MOST_PLAYERS)
    caller: str | None = None
    seen: scorebook.Seen | None = Field(
        default=None, description="With it, a hand that another page may have added gets 409"
    )


class OwnCount(Asked):
    count: TypedCount
    after: int = Field(ge=0, description="The id of the match's last hand, or 0")
    another: bool = Field(default=False, description="Than the hand that was added just now")


class Seats(Asked):
    seats: list[str] = Field(max_length=MOST_PLAYERS, description="In the order of the hand's")


@router.post("/hands", dependencies=KEEPERS, tags=STABLE)
def type_hand(once: Once, typed: TypedHand, match: ForMatch = None) -> Made:
    """After a win it begins a new match, unless the `match` is named: then it is refused.

    Games of one hand roll on, so the last of them may be named.
    """
    return Made(id=once(scorebook.type_hand, match, typed.counts, typed.caller, typed.seen))


@router.post("/matches/{match}/own-count", status_code=204)
def hand_in(store: InStore, once: Once, match: Id, guest: Phone, own: OwnCount) -> None:
    """From a player's phone, if the host allows it. The last one adds the hand."""
    if not store.settings.own_counts:
        raise HTTPException(403, "the host has not allowed players to enter their own counts")
    roster = store.matches.get(match).record.roster
    if not guest or own_counts.side_of(guest.name, roster) != own.count.player:
        raise HTTPException(403, "a phone can enter only its own player's count")
    once(own_counts.hand_in, match, own.count, own.after, own.another)


@router.get("/hands/{hand}")
def one_hand(store: InStore, onlooker: Looking, hand: Id) -> HandView:
    with store.database.reading():
        stored = store.hands.get(hand)
        return hand_for(hand_view(store, stored, store.matches.get(stored.match)), onlooker.since)


@router.get("/hands/{hand}/review")
def review(store: InStore, hand: Id) -> Review:
    """How the Nertz piles fell, missed chances, and illegal builds: only what was clearly seen."""
    return review_of(store.hands.get(hand))


@router.post("/hands/{hand}/decisions", status_code=204)
def decide(
    once: Once,
    hand: Id,
    role: Visitor,
    guest: Phone,
    batch: Annotated[list[Decision], Body(min_length=1, max_length=50)],
) -> None:
    """Corrections and rulings. One undo takes back all of these.

    A player's phone may answer what is asked of that player.
    """
    player = None if role in KEEPING.roles else guest

    def decided(store: Store) -> None:
        if player and not own_counts.may_say(store, store.hands.get(hand), player.name, batch):
            raise HTTPException(403, "that is not asked of you now, so tell the scorekeeper")
        scorebook.decide(store, hand, batch, by_player=player is not None)

    once(decided)


@router.put("/hands/{hand}/seats", status_code=204, dependencies=KEEPERS)
def reseat(once: Once, hand: Id, said: Seats) -> None:
    """Who really sat where. What was seen or entered for a seat goes to them."""
    once(seats.reseat, hand, said.seats)


@router.post("/hands/{hand}/undo", status_code=204, dependencies=KEEPERS)
def undo(once: Once, hand: Id, change: ForChange = None) -> None:
    """The hand's last change. If one is named, no other is ever taken back."""
    once(scorebook.undo, hand, change)


@router.post("/hands/{hand}/redo", status_code=204, dependencies=KEEPERS)
def redo(once: Once, hand: Id, change: ForChange = None) -> None:
    once(scorebook.redo, hand, change)


@router.post("/hands/{hand}/judge", status_code=204, dependencies=KEEPERS)
def judge(house: AtHouse, hand: Id) -> None:
    """Starts judging it again from its video. The board shows the progress."""
    house.night.rejudging.begin(hand)
