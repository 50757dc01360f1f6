"""A picture of the spread, counted and stored as a hand."""

import contextlib

from referee.capture.frames import Frame
from referee.errors import BadInputError
from referee.night.club import matches, targets
from referee.night.hands import footage, repeats
from referee.night.hands.decks import backs_of
from referee.night.hands.seats import new_hand
from referee.storage.commands import Command
from referee.storage.matches import StoredMatch
from referee.storage.records import HandRecord
from referee.storage.store import Store
from referee.tracking.count import count_photos
from referee.vision.observer import survey_photo
from referee.vision.scene.view import View


def count_picture(store: Store, number: int | None, frame: Frame, command: Command | None) -> int:
    """The same picture counted again is the same hand."""
    match, source = targets.required(store, number), repeats.digest([frame])
    setup = match.record
    if not (setup.table and setup.has_seats):
        raise BadInputError("set the table up first")
    zones = setup.table.numbered()

    def hand_in(match: StoredMatch) -> HandRecord:
        # Backs tell who sits where, so a guess at that needs no doubt of its own.
        hand = new_hand(match.record, zones, 0, source)
        known = all(entrant.deck for entrant in hand.roster)
        return hand.model_copy(update={"guessed": hand.guessed and not known})

    view = View.fitted(zones, frame.size, [])
    found = survey_photo(frame, view, backs_of(store, hand_in(match).roster))

    counted: list[int] = []  # stays empty if the command was carried out before, on another frame

    def stored() -> int:
        targets.under_the_camera(store, match.id)
        now = store.matches.get(match.id)
        if now.record != setup:
            raise BadInputError("the match was changed during the count; count again")
        if earlier := next(repeats.seen_before(store, now, hand_in(now)), None):
            if earlier.match != now.id:
                return earlier.id
            repeats.retake(store, earlier, hand_in(now), finished=True)
            hand = earlier.id
        else:
            now = matches.taking_a_hand(store, now)
            hand = store.hands.add(now.id, hand_in(now), finished=True)
        spread = count_photos([(found, view.table)])
        store.hands.log(hand, store.hands.get(hand).logged.revised([spread]))
        counted.append(hand)
        return hand

    added = store.commands.once(command, stored)
    with contextlib.suppress(OSError):  # the score matters more than its picture
        if counted:
            footage.keep_photo(store, added, frame, view, found)
    return added
