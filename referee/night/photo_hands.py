"""A hand from a phone's photos, with the marks as people left them."""

import itertools
import time
from collections.abc import Mapping, Sequence
from typing import Annotated

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from referee.capture.photos import jpeg_of, read_photo
from referee.errors import BadInputError
from referee.game.decisions import Caller, Decision, NertzLeft, Recount
from referee.game.events import Spread
from referee.game.names import find_player
from referee.game.recasting import Recasting
from referee.game.roster import Id, names
from referee.game.rules import DECK_SIZE, MOST_SEATS
from referee.game.scoring import Count, impossibility
from referee.night import matches, scorebook
from referee.night.lineups import LineupChange, change_lineup
from referee.night.seats import new_hand
from referee.storage.matches import StoredMatch
from referee.storage.records import Mark
from referee.storage.store import Store
from referee.table.observations import FoundRows, SpreadCard
from referee.tracking.row_count import count_rows

MOST_PHOTOS = 8
DraftId = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
Share = Annotated[float, Field(ge=0, le=1)]
Cards = Annotated[int, Field(ge=0, le=DECK_SIZE)]


class CheckedMark(BaseModel):
    model_config = ConfigDict(extra="forbid")

    x: Share
    y: Share
    player: str | None
    row: int = 0
    rival: str | None = None
    doubtful: bool = False
    counted: bool = True


class CheckedPhoto(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: DraftId
    nertz: bool = Field(default=False, description="It shows Nertz piles, and not the center")
    marks: list[CheckedMark] = Field(max_length=MOST_SEATS * DECK_SIZE)


class PhotoHand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    photos: list[CheckedPhoto] = Field(min_length=1, max_length=MOST_PHOTOS)
    nertz_left: dict[str, Cards] = Field(default={}, description="These outrank a photo")
    kings: dict[str, Cards] = Field(default={}, description="Giving them confirms that count")
    decks: dict[str, Id] = Field(default={}, description="Whose each back is, from this hand on")
    caller: str | None = None


def add_photo_hand(store: Store, number: int | None, hand: PhotoHand, roll_on: bool = False) -> int:
    """A match that is named by its `number` must still be open."""
    with store.database.transaction():
        match = matches.taking_a_hand(store, matches.still_open(store, number, roll_on))
        match = _with_decks(store, match, hand.decks)
        players = names(match.record.roster)
        left = _by_player(hand.nertz_left, players)
        spread = _spread(hand.photos, players, left)
        counts = [Count(t.player, t.center, t.nertz_left) for t in spread.tallies]
        if problem := next(
            filter(None, (impossibility(c, match.record.rules) for c in counts)), ""
        ):
            raise BadInputError(problem)
        kept = new_hand(match.record, None, time.time())
        seats = Recasting.renaming(dict(zip(players, names(kept.roster), strict=True)))
        added = store.hands.add(match.id, kept, finished=True)
        stored = store.hands.get(added)
        store.hands.log(added, seats.hand(stored.hand.revised([spread])))
        scorebook.decide(store, added, _said(hand, counts, left))
    return added


def _by_player(numbers: Mapping[str, int], players: Sequence[str]) -> dict[str, int]:
    return {find_player(name, players): number for name, number in numbers.items()}


def _with_decks(store: Store, match: StoredMatch, decks: Mapping[str, int]) -> StoredMatch:
    """Whoever's deck has gone to another player is left with none."""
    record = match.record
    said = _by_player(decks, names(record.roster))
    if len(set(said.values())) < len(said):
        raise BadInputError("two players can't hold the same deck")
    kept = {e.name: None if e.deck in said.values() else e.deck for e in record.roster} | said
    roster = [entrant.model_copy(update={"deck": kept[entrant.name]}) for entrant in record.roster]
    if roster != record.roster:
        change_lineup(store, match.id, LineupChange(roster=roster, rules=record.rules))
    return store.matches.get(match.id)


def _spread(photos: list[CheckedPhoto], players: Sequence[str], left: dict[str, int]) -> Spread:
    center, nertz = (
        [_rows(photo, players) for photo in photos if photo.nertz == piles]
        for piles in (False, True)
    )
    if not center:
        raise BadInputError("a hand needs a photo of the center cards")
    if (missing := [player for player in players if player not in left]) and not nertz:
        raise BadInputError(f"say how many Nertz cards are left for {', '.join(missing)}")
    return count_rows(players, center, nertz, left)


def _rows(photo: CheckedPhoto, players: Sequence[str]) -> FoundRows:
    def card(mark: CheckedMark) -> SpreadCard:
        deck, rival = (name and find_player(name, players) for name in (mark.player, mark.rival))
        return SpreadCard((mark.x, mark.y), True, deck or None, mark.doubtful, rival or None)

    counted = sorted((mark for mark in photo.marks if mark.counted), key=lambda mark: mark.row)
    rows = (tuple(map(card, row)) for _, row in itertools.groupby(counted, lambda mark: mark.row))
    return FoundRows(tuple(rows), tuple(card(mark) for mark in photo.marks if not mark.counted))


def _said(hand: PhotoHand, counts: list[Count], left: dict[str, int]) -> list[Decision]:
    kings = _by_player(hand.kings, [count.player for count in counts])
    return [
        *(NertzLeft(player=player, left=number) for player, number in left.items()),
        *(
            Recount(
                player=c.player, center=c.center, nertz_left=c.nertz_left, kings=kings[c.player]
            )
            for c in counts
            if c.player in kings
        ),
        Caller(player=hand.caller or None),
    ]


def keep_photos(store: Store, hand: int, photos: list[CheckedPhoto]) -> None:
    """As one picture, each below the last. Those that are no longer kept are left out."""
    paths = ((photo, store.recordings.draft(photo.id, "jpg")) for photo in photos)
    kept = [(photo, read_photo(path)) for photo, path in paths if path.exists()]
    if not kept or store.recordings.photo(hand).exists():
        return
    stored = store.hands.get(hand)
    players = stored.hand.players
    seats = Recasting.renaming({name: seat for seat, name in stored.recasting.seats.items()})
    width = min(picture.shape[1] for _, picture in kept)
    pictures = [
        cv2.resize(p, (width, p.shape[0] * width // p.shape[1]), interpolation=cv2.INTER_AREA)
        for _, p in kept
    ]
    store.recordings.keep_photo(hand, jpeg_of(np.vstack(pictures)))
    tops = np.cumsum([0, *map(len, pictures)]) / sum(map(len, pictures))
    marks = [
        Mark(
            x=mark.x,
            y=top + mark.y * (bottom - top),
            player=mark.player and find_player(mark.player, players),
            nertz=photo.nertz,
            doubtful=mark.doubtful or bool(mark.rival),
        )
        for (photo, _), (top, bottom) in zip(kept, itertools.pairwise(tops), strict=True)
        for mark in photo.marks
        if mark.counted
    ]
    store.hands.change(hand, marks=[mark.recast(seats) for mark in marks])
