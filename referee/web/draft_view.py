"""A hand that is being counted from photos, as the pages show it."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel, Field

from referee.night.hands.draft_changes import Figures
from referee.night.hands.draft_counts import DraftCount
from referee.storage.deleting import is_kept
from referee.storage.drafts import Draft, DraftPhoto, DraftRow
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.table.observations import RowCard
from referee.tracking.reckoning import advice
from referee.tracking.row_count import CountedRow

WORTH_A_LOOK = 0.02  # the chance that a card is wrongly counted, or wrongly left out


class TileView(BaseModel):
    """A card, or a place where one may lie."""

    card: int = Field(description="Cards that people added share a number with the one before")
    span: tuple[float, float] = Field(description="From 0 to 1 along the row's picture")
    spot: tuple[float, float] = Field(description="From 0 to 1 across and down the photo")
    player: str | None
    said: list[str | None] | None = Field(description="What people made of its card")
    counted: bool
    doubtful: bool


class RowView(BaseModel):
    tiles: list[TileView]
    counts: bool
    also_in: int | None = Field(description="The photo in which it counts instead, from 1")
    doubt: str | None
    checked: bool


class PhotoView(BaseModel):
    id: str
    nertz: bool = Field(description="It shows Nertz piles, and not the center")
    kept: bool = Field(description="Its pictures have not been deleted")
    rows: list[RowView]


class DesignView(BaseModel):
    deck: int
    player: str | None
    no_card: bool


class CountView(BaseModel):
    player: str
    center: int | None = Field(description="By the photos, if any shows the center")
    nertz_left: int | None = Field(description="By the photos, if any shows the Nertz piles")
    typed: Figures
    doubts: list[str]


class DraftView(BaseModel):
    id: int
    edition: int
    photos: list[PhotoView]
    designs: list[DesignView]
    counts: list[CountView]
    caller: str | None


def draft_view(store: Store, match: StoredMatch, draft: Draft) -> DraftView:
    count = DraftCount(draft.record, match.record.roster)
    owners, piles = count.owners, any(photo.nertz for photo in draft.record.photos)

    def photo_view(photo: DraftPhoto, rows: list[CountedRow]) -> PhotoView:
        return PhotoView(
            id=photo.id,
            nertz=photo.nertz,
            kept=is_kept(store.recordings.draft(photo.id)),
            rows=[_row_view(count, *pair) for pair in zip(photo.rows, rows, strict=True)],
        )

    return DraftView(
        id=draft.id,
        edition=draft.record.edition,
        photos=list(map(photo_view, draft.record.photos, count.rows.photos)),
        designs=[
            DesignView(
                deck=deck,
                player=owners.get(deck),
                no_card=owners.get(deck, "") is None,
            )
            for deck in sorted(count.designs)
        ],
        counts=[
            CountView(
                player=tally.player,
                center=seen.center if count.shows_center else None,
                nertz_left=seen.nertz_left if piles else None,
                typed=Figures(**dict(count.typed(tally.player))),
                doubts=count.warnings(tally, match.record.rules),
            )
            for tally, seen in zip(count.spread.tallies, count.seen.tallies, strict=True)
        ],
        caller=count.caller,
    )


def _row_view(count: DraftCount, row: DraftRow, counted: CountedRow) -> RowView:
    doubted = count.doubted
    worst = max(
        (card for card in counted.possible if card in doubted),
        key=lambda card: (not card.trouble.shows and card.chance > 0.5, card.risk),
        default=None,
    )
    return RowView(
        tiles=list(_tiles(count, row, worst)),
        counts=counted.counts,
        also_in=None if counted.also_in is None else counted.also_in + 1,
        doubt=advice(worst, "here") if worst else None,
        checked=row.checked,
    )


def _tiles(count: DraftCount, row: DraftRow, worst: RowCard | None) -> Iterator[TileView]:
    """A faint edge across a card gets the part of its picture that lies beyond that edge."""
    doubted = count.doubted
    cards: list[tuple[int, RowCard]] = []
    for counted, group in itertools.groupby(count.cards_of(row), lambda pair: pair[1].counted):
        if counted:
            cards += group
            continue
        number, card = max(group, key=lambda pair: pair[1].chance)  # one "?" is enough in a place
        if card == worst or (card in doubted and card.chance > WORTH_A_LOOK):
            cards.append((number, card))
    cards = cards or [(0, replace(row.cards[0].seen, chance=0.0))]  # so that one can be added
    starts, reached = [card.span[0] for _, card in cards if card.trouble.shows], 0.0
    for number, card in cards:
        first, last = card.span
        if card.trouble.shows:
            first = reached if first < reached < last else first
            reached = last = min([last, *(start for start in starts if start > first)])
        yield TileView(
            card=number,
            span=(first / row.length, last / row.length),
            spot=card.middle,
            player=card.deck if card.counted else None,
            said=row.cards[number].players,
            counted=card.counted,
            doubtful=card in doubted and (card.risk > WORTH_A_LOOK or card == worst),
        )
