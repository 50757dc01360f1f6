"""A phone's photos of the rows, read and put aside until their hand is added."""

import secrets
from collections.abc import Sequence

from referee.capture.frames import Still, fitted
from referee.capture.photos import jpeg_of, picture_of, png_of
from referee.errors import BadInputError
from referee.night.club import targets
from referee.night.hands import repeats
from referee.night.hands.draft_counts import DraftCount
from referee.night.hands.footage import PHOTO_PX
from referee.night.hands.scored_rows import refuse_if_scored
from referee.storage.drafts import Draft, DraftCard, DraftPhoto, DraftRecord, DraftRow
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.table.geometry import Image
from referee.vision.backs.designs import from_crop
from referee.vision.backs.handheld import HandheldPhoto, look_at
from referee.vision.backs.ribbons import straightened

MOST_PHOTOS = 8
ROW_ZOOM = 2


def waiting(store: Store, match: StoredMatch) -> Draft | None:
    """A win that begins the next match leaves a half-done hand where it was."""
    lineage = [earlier.id for earlier in repeats.lineage(store, match)]
    return next(iter(store.drafts.waiting(lineage)), None)


def add_photo(
    store: Store, number: int | None, picture: Image, nertz: bool, instead: str | None
) -> None:
    """It takes the place of the photo `instead`. A new design is stored as a deck, nobody's yet."""
    match = targets.required(store, number)
    draft, still = waiting(store, match), Still(0, picture)
    count = DraftCount(draft.record if draft else DraftRecord(), match.record.roster)
    decks = sorted({*count.owners, *count.designs})
    backs = [from_crop(str(deck), picture_of(store.deck(deck))) for deck in decks]
    seen = look_at(picture, backs, len(match.record.roster))
    pictures = [
        jpeg_of(still.shrunk(fitted(still.size, PHOTO_PX))),
        *(jpeg_of(straightened(picture, row.columns, ROW_ZOOM)) for row in seen.read),
    ]
    try:
        with store.database.transaction():
            draft = waiting(store, match) or store.drafts.begin(match.id)
            rows = _with_decks_stored(store, seen, decks)
            photo = DraftPhoto(
                id=secrets.token_hex(8), digest=repeats.digest([still]), nertz=nertz, rows=rows
            )
            _put_in(draft.record.photos, photo, instead)
            refuse_if_scored(store, match, draft.record.model_copy(update={"photos": [photo]}))
            for row, jpeg in zip([None, *range(len(rows))], pictures, strict=True):
                store.recordings.draft(photo.id, row).write_bytes(jpeg)
            store.drafts.save(draft)
    finally:
        store.sweep_drafts()


def _put_in(photos: list[DraftPhoto], photo: DraftPhoto, instead: str | None) -> None:
    place = next((n for n, other in enumerate(photos) if other.id == instead), len(photos))
    photos[place : place + 1] = [photo]
    if sum(other.digest == photo.digest for other in photos) > 1:
        raise BadInputError("that photo is in this hand already, and counts once")
    if len(photos) > MOST_PHOTOS:
        raise BadInputError(f"a hand can have {MOST_PHOTOS} photos; discard one first")


def _with_decks_stored(store: Store, seen: HandheldPhoto, known: Sequence[int]) -> list[DraftRow]:
    ids = {str(deck): deck for deck in known}
    ids |= {design.deck: store.add_deck(png_of(design.crop)) for design in seen.designs}
    renamed = {name: {str(deck): 1.0} for name, deck in ids.items()}
    return [
        DraftRow(cards=[DraftCard(seen=card.shared(renamed)) for card in row], length=read.length)
        for row, read in zip(seen.rows, seen.read, strict=True)
    ]
