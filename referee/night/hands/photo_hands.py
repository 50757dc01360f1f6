"""A hand from a phone's photos, with the cards as people left them."""

import contextlib
import itertools
import time
from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from referee.capture.photos import jpeg_of, read_photo
from referee.errors import BadInputError, ConflictError
from referee.game.decisions import Backs, Caller, CenterCount, NertzLeft
from referee.game.events import Play
from referee.game.names import listed
from referee.game.recasting import Recasting
from referee.game.roster import names
from referee.game.rules import DECK_SIZE, HouseRules
from referee.night.club import matches, targets
from referee.night.club.lineups import LineupChange, change_lineup
from referee.night.hands import scorebook
from referee.night.hands.draft_counts import DraftCount, impossible
from referee.night.hands.photo_drafts import waiting
from referee.night.hands.scored_rows import refuse_if_scored
from referee.night.hands.seats import new_hand
from referee.storage.deleting import is_kept
from referee.storage.drafts import DraftCard, DraftRecord, DraftRow
from referee.storage.matches import StoredMatch
from referee.storage.records import Mark
from referee.storage.store import Store


def add_photo_hand(store: Store, number: int | None, draft_id: int, edition: int) -> int:
    """The draft must be as its sender saw it. One that has been added already stays one hand."""
    with store.database.transaction():
        draft = store.drafts.get(draft_id)
        if draft.hand:
            return draft.hand
        if draft.record.edition != edition:
            raise ConflictError("the hand was changed on another page; check it, and add it again")
        match = targets.still_open(store, number)
        if draft != waiting(store, match):
            raise ConflictError("those photos are of another match")
        count = DraftCount(draft.record, match.record.roster)
        _check(count, match.record.rules)
        refuse_if_scored(store, match, draft.record)
        match = _with_decks(store, matches.taking_a_hand(store, match), count.decks)
        record = new_hand(match.record, None, time.time())
        seats = Recasting.renaming(dict(zip(count.players, names(record.roster), strict=True)))
        added = store.hands.add(match.id, record, finished=True)
        store.hands.log(added, seats.hand(store.hands.get(added).hand.revised([count.spread])))
        typed = ((player, count.typed(player).nertz_left) for player in count.players)
        piles = [NertzLeft(player=player, left=left) for player, left in typed if left is not None]
        scorebook.decide(store, added, [*piles, Caller(player=count.caller)])
        store.drafts.save(replace(draft, match=match.id, hand=added, record=_as_scored(count)))
    with contextlib.suppress(OSError):  # the score matters more than its picture
        _keep_photos(store, added, count, seats)
    store.sweep_drafts()
    return added


def check_hand(store: Store, hand: int, draft_id: int, edition: int, as_counted: bool) -> None:
    """The photos' center becomes evidence for a hand that a camera watched, and adds no hand.

    Taken `as_counted`, it stands whatever the camera saw.
    """
    with store.database.transaction():
        stored, draft = store.hands.get(hand), store.drafts.get(draft_id)
        match = store.matches.get(stored.match)
        if draft != waiting(store, match) or draft.record.edition != edition:
            raise ConflictError("the photos were changed on another page; look at them again")
        count = DraftCount(draft.record, match.record.roster)
        if not stored.hand.events(Play) or {*count.players} != {*stored.hand.players}:
            raise BadInputError("a photo can check only a camera's hand, with the same players")
        if not count.shows_center or count.unowned:
            raise BadInputError("take a photo of the center, and say whose each back is")
        backs = [
            Backs(player=t.player, center=min(t.center, DECK_SIZE), chance=t.center_chance or 0)
            for t in count.spread.tallies
        ]
        counted = [CenterCount(player=seen.player, center=seen.center) for seen in backs]
        scorebook.decide(store, hand, counted if as_counted else backs)
        if not match.standings.over:
            _with_decks(store, match, count.decks)
        store.drafts.delete(draft.id)
    store.sweep_drafts()


def _check(count: DraftCount, rules: HouseRules) -> None:
    if not count.shows_center and any(count.typed(p).center is None for p in count.players):
        raise BadInputError("a hand needs a photo of the center cards, or everyone's count")
    if count.unowned:
        raise BadInputError("say whose each back is first")
    tallies = count.spread.tallies
    if missing := [tally.player for tally in tallies if count.nertz_left(tally) is None]:
        raise BadInputError(f"say how many Nertz cards are left for {listed(missing)}")
    for tally in tallies:
        if problem := impossible(tally, rules):
            raise BadInputError(problem)
    if rules.bonus and count.record.caller is None and count.emptied[1:]:
        raise BadInputError("more than one Nertz pile is empty. Say who called, for the bonus")


def _with_decks(store: Store, match: StoredMatch, decks: Mapping[str, int]) -> StoredMatch:
    record = match.record
    roster = [e.model_copy(update={"deck": decks.get(e.name)}) for e in record.roster]
    if roster != record.roster:
        change_lineup(store, match.id, LineupChange(roster=roster, rules=record.rules))
    return store.matches.get(match.id)


def _as_scored(count: DraftCount) -> DraftRecord:
    """Only as much as it takes to know these rows again."""

    def scored(row: DraftRow) -> DraftRow:
        cards = [
            DraftCard(seen=replace(card, decks={}), players=[card.deck])
            for _, card in count.cards_of(row)
            if card.counted and card.deck and row.counts is not False
        ]
        return DraftRow(cards=cards, length=row.length)

    photos = count.record.photos
    return DraftRecord(
        photos=[p.model_copy(update={"rows": [*map(scored, p.rows)]}) for p in photos]
    )


def _keep_photos(store: Store, hand: int, count: DraftCount, seats: Recasting) -> None:
    """As one picture, each below the last. Those that are no longer kept are left out."""
    kept = [
        (photo, rows, read_photo(path))
        for photo, rows in zip(count.record.photos, count.rows.photos, strict=True)
        if is_kept(path := store.recordings.draft(photo.id))
    ]
    if not kept:
        return
    width = min(picture.shape[1] for *_, picture in kept)
    pictures = [
        cv2.resize(p, (width, p.shape[0] * width // p.shape[1]), interpolation=cv2.INTER_AREA)
        for *_, p in kept
    ]
    tops = np.cumsum([0, *map(len, pictures)]) / sum(map(len, pictures))
    marks = [
        Mark(
            x=card.middle[0],
            y=top + card.middle[1] * (bottom - top),
            player=card.deck,
            nertz=photo.nertz,
            doubtful=card in count.rows.doubted,
        )
        for (photo, rows, _), (top, bottom) in zip(kept, itertools.pairwise(tops), strict=True)
        for row in rows
        for card in row.possible
        if card.counted
    ]
    store.keep_photo(hand, jpeg_of(np.vstack(pictures)), [mark.recast(seats) for mark in marks])
