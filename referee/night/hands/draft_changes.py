"""What people change in a hand that is being counted from photos. Each change may be sent twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ConfigDict, Field

from referee.errors import ConflictError, NotFoundError
from referee.game.decisions import Cards
from referee.game.names import find_player
from referee.game.roster import Id
from referee.night.hands.draft_counts import DraftCount
from referee.storage.drafts import DraftRecord, DraftRow
from referee.storage.matches import StoredMatch
from referee.storage.store import Store


class Figures(BaseModel):
    """What people counted themselves, for one player."""

    model_config = ConfigDict(extra="forbid")

    center: Cards | None = None
    nertz_left: Cards | None = None
    kings: Cards | None = None


class DraftChange(BaseModel):
    """Whatever is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    owners: dict[Id, str | None] = Field(default={}, description="By deck. Null if it is no card")
    typed: dict[str, Figures] = Field(default={}, description="Null goes back to the photos' count")
    caller: str | None = Field(default=None, description="Empty if nobody called")


class RowChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    checked: bool | None = Field(default=None, description="It is right as it stands")
    counts: bool | None = Field(default=None, description="Null leaves that to the referee")
    cards: dict[int, list[str | None]] = Field(
        default={},
        description="By a card's number: whose cards lie there. Null is the card as seen",
    )


@contextmanager
def _changing(store: Store, match: StoredMatch, number: int) -> Iterator[DraftCount]:
    with store.database.transaction():
        draft = store.drafts.get(number)
        if draft.hand:
            raise ConflictError("that hand has been added meanwhile; correct it under Hands")
        yield DraftCount(draft.record, match.record.roster)
        store.drafts.save(draft)


def change(store: Store, match: StoredMatch, number: int, wanted: DraftChange) -> None:
    with _changing(store, match, number) as count:
        record, players = count.record, count.players
        for deck, name in wanted.owners.items():
            store.deck(deck)
            _give(DraftCount(record, count.roster), deck, name and find_player(name, players))
        for name, typed in wanted.typed.items():
            player, fields = find_player(name, players), typed.model_dump(exclude_unset=True)
            record.typed[player] = count.typed(player).model_copy(update=fields)
        if wanted.caller is not None:
            record.caller = wanted.caller and find_player(wanted.caller, players)


def _give(count: DraftCount, deck: int, player: str | None) -> None:
    """Two remembered decks change places, since nobody holds two."""
    held, owners = {entrant.deck for entrant in count.roster}, count.owners
    theirs = next((d for d in owners if d in held and d != deck and owners[d] == player), None)
    if player and theirs and deck in held and owners.get(deck):
        count.record.owners[theirs] = owners[deck]
    count.record.owners[deck] = player or None


def change_row(
    store: Store, match: StoredMatch, number: int, photo: str, index: int, wanted: RowChange
) -> None:
    with _changing(store, match, number) as count:
        row = _row(count.record, photo, index)
        row.checked = row.checked if wanted.checked is None else wanted.checked
        row.counts = wanted.counts if "counts" in wanted.model_fields_set else row.counts
        for card, names in wanted.cards.items():
            if not 0 <= card < len(row.cards):
                raise NotFoundError(f"that row has no card {card}")
            row.cards[card].players = [name and find_player(name, count.players) for name in names]


def _row(record: DraftRecord, photo: str, index: int) -> DraftRow:
    rows = next((other.rows for other in record.photos if other.id == photo), [])
    if index >= len(rows):
        raise NotFoundError("that photo has been discarded or taken again")
    return rows[index]


def discard(store: Store, match: StoredMatch, number: int, photo: str) -> None:
    """With its last photo the whole hand goes, unless counts were typed."""
    with store.database.transaction():
        with _changing(store, match, number) as count:
            count.record.photos = [other for other in count.record.photos if other.id != photo]
        if not (count.record.photos or count.record.typed):
            store.drafts.delete(number)
    store.sweep_drafts()
