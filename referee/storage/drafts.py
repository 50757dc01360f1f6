"""Hands that are being counted from photos. Each is kept from its first photo until it is added."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from referee.errors import NotFoundError
from referee.game.decisions import Cards
from referee.storage.database import InDatabase
from referee.table.observations import RowCard

REMEMBERED_HANDS = 100  # whose rows are kept, so that a photo of them doesn't score again


class DraftCard(BaseModel):
    seen: RowCard  # its decks are named by their numbers
    # As people corrected it: no card, one, or several. None in the list is the card as it was seen.
    players: list[str | None] | None = None


class DraftRow(BaseModel):
    cards: list[DraftCard]
    length: float  # of its picture, in widths
    checked: bool = False  # people say that it is right as it stands
    counts: bool | None = None  # if people have said


class DraftPhoto(BaseModel):
    id: str
    digest: str
    nertz: bool
    rows: list[DraftRow]


class Typed(BaseModel):
    """What people counted themselves, which outranks the photos."""

    center: Cards | None = None
    nertz_left: Cards | None = None
    kings: Cards | None = None


class DraftRecord(BaseModel):
    edition: int = 0
    photos: list[DraftPhoto] = []
    owners: dict[int, str | None] = {}  # by deck. None for a design that is no card's back
    typed: dict[str, Typed] = {}
    caller: str | None = None  # "" if nobody called, and None until people say


@dataclass(frozen=True)
class Draft:
    id: int
    match: int
    hand: int | None  # that it became
    record: DraftRecord


class Drafts(InDatabase):
    def get(self, number: int) -> Draft:
        if not (found := self._where("id = ?", number)):
            raise NotFoundError("those photos have been discarded")
        return found[0]

    def waiting(self, matches: Sequence[int] | None = None) -> list[Draft]:
        return [d for d in self._where("hand IS NULL") if matches is None or d.match in matches]

    def added(self, match: int) -> list[Draft]:
        return self._where("hand IS NOT NULL AND match = ?", match)

    def begin(self, match: int) -> Draft:
        statement = "INSERT INTO drafts (match, record) VALUES (?, ?)"
        return self.get(self._database.write(statement, match, DraftRecord().model_dump_json()))

    def save(self, draft: Draft) -> None:
        draft.record.edition += 1
        statement = "UPDATE drafts SET match = ?, hand = ?, record = ? WHERE id = ?"
        self._database.write(
            statement, draft.match, draft.hand, draft.record.model_dump_json(), draft.id
        )
        self._database.write(
            "DELETE FROM drafts WHERE hand IN "
            "(SELECT hand FROM drafts ORDER BY hand DESC LIMIT -1 OFFSET ?)",
            REMEMBERED_HANDS,
        )

    def delete(self, number: int) -> None:
        self._database.write("DELETE FROM drafts WHERE id = ?", number)

    def _where(self, condition: str, *values: object) -> list[Draft]:
        query = f"SELECT id, match, hand, record FROM drafts WHERE {condition} ORDER BY id"
        return [
            Draft(number, match, hand, DraftRecord.model_validate_json(record))
            for number, match, hand, record in self._database.rows(query, *values)
        ]
