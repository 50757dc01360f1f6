"""A phone's photo of the rows, marked and put aside until its hand is added."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, Field, TypeAdapter

from referee.capture.frames import Still, fitted
from referee.capture.photos import jpeg_of, picture_of, png_of
from referee.errors import BadInputError
from referee.night import matches
from referee.night.footage import PHOTO_PX
from referee.storage.store import Store
from referee.table.geometry import Image
from referee.table.observations import FoundRows, SpreadCard
from referee.tracking.row_count import unrepeated
from referee.vision.backs.designs import from_crop
from referee.vision.backs.handheld import HandheldPhoto, look_at

ROWS = TypeAdapter(FoundRows)


class DraftMark(BaseModel):
    """From 0 to 1 across and down the photo."""

    x: float
    y: float
    row: int
    deck: int | None = Field(description="Null for a back that fits none, or a face")
    rival: int | None = Field(description="Another deck that fits nearly as well")
    doubtful: bool
    counted: bool = Field(description="If not, it is only a place where a card may lie")


class PhotoDraft(BaseModel):
    id: str
    marks: list[DraftMark]


def draft_photo(
    store: Store, number: int | None, picture: Image, earlier: Sequence[str]
) -> PhotoDraft:
    """The `earlier` drafts are of the same hand. A new design is stored as a deck, nobody's yet."""
    roster, recordings = matches.required(store, number).record.roster, store.recordings
    paths = [recordings.draft(name, "json") for name in earlier]
    before = [ROWS.validate_json(path.read_bytes()) for path in paths if path.exists()]
    held = {entrant.deck for entrant in roster if entrant.deck}
    met = {int(card.deck) for rows in before for card in rows.cards if card.deck}
    backs = [from_crop(str(deck), picture_of(store.deck(deck))) for deck in sorted(held | met)]
    photo = look_at(picture, backs, len(roster))
    found = unrepeated(_with_decks_stored(store, photo), before)
    if not found.rows:
        raise BadInputError("those cards are in an earlier photo, so they are counted already")
    name, still = secrets.token_hex(8), Still(0, picture)
    recordings.drop_old_drafts()
    recordings.draft(name, "json").write_bytes(ROWS.dump_json(found))
    recordings.draft(name, "jpg").write_bytes(jpeg_of(still.shrunk(fitted(still.size, PHOTO_PX))))
    marks = [_mark(photo, found, card) for card in (*found.cards, *found.faint)]
    return PhotoDraft(id=name, marks=marks)


def _with_decks_stored(store: Store, photo: HandheldPhoto) -> FoundRows:
    ids = {design.back.deck: str(store.add_deck(png_of(design.crop))) for design in photo.designs}

    def renamed(cards: Sequence[SpreadCard]) -> tuple[SpreadCard, ...]:
        return tuple(
            replace(c, deck=ids.get(c.deck or "", c.deck), rival=ids.get(c.rival or "", c.rival))
            for c in cards
        )

    return FoundRows(tuple(map(renamed, photo.found.rows)), renamed(photo.found.faint))


def _mark(photo: HandheldPhoto, found: FoundRows, card: SpreadCard) -> DraftMark:
    x, y = photo.spot(card)
    return DraftMark(
        x=x,
        y=y,
        row=found.rows.index(found.row_of(card)),
        deck=int(card.deck) if card.deck else None,
        rival=int(card.rival) if card.rival else None,
        doubtful=card.doubtful,
        counted=card not in found.faint,
    )
