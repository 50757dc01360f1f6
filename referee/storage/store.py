"""One data folder: everything that the referee remembers."""

from contextlib import AbstractContextManager
from pathlib import Path

import filelock
import platformdirs

from referee.errors import BadInputError, InUseError, NotFoundError
from referee.game.indices import Language
from referee.storage import budget, old_summaries
from referee.storage.camera_password import CameraPassword
from referee.storage.commands import Commands
from referee.storage.database import Database
from referee.storage.drafts import Drafts
from referee.storage.guests import Guests
from referee.storage.handed_in import HandedIn
from referee.storage.hands import Hands
from referee.storage.matches import Matches, StoredMatch
from referee.storage.merges import Merges
from referee.storage.people import People
from referee.storage.recordings import Recordings
from referee.storage.records import Mark
from referee.storage.results import Results
from referee.storage.season import Seasons
from referee.storage.settings import Settings
from referee.storage.tables import Tables

DATABASE = "referee.sqlite"


def usual_folder() -> Path:
    return platformdirs.user_data_path("nertz-referee", appauthor=False)


class Store(AbstractContextManager["Store"]):
    """Only one process at a time may open a folder for `writing`."""

    def __init__(self, folder: Path, writing: bool = True) -> None:
        self.folder = folder
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = filelock.FileLock(folder / "lock", thread_local=False)
            if writing:
                self._claim()
        except OSError as error:
            raise BadInputError(f"{folder}: can't be used for data: {error.strerror}") from None
        try:
            self.database = Database(folder / DATABASE, writing, self._claim)
        except BadInputError:
            self._lock.release(force=True)
            raise
        self.hands, self.matches = Hands(self.database), Matches(self.database)
        self.guests, self.recordings = Guests(self.database), Recordings(folder)
        self.people, self.commands = People(self.database), Commands(self.database)
        self.drafts, self.handed_in = Drafts(self.database), HandedIn(self.database)
        self.tables, self.camera_password = Tables(self.database), CameraPassword(folder)
        self.merges = Merges(self.database)
        self.recordings.wanted = self.settings.budget_gb > 0
        old_summaries.renew(self.database, self.hands)
        self.seasons, results = Seasons(self.database), Results(self.database, self.matches)
        self.database.before_commit = results.refresh
        if results.are_stale():
            with self.database.transaction():
                results.refresh()
        if writing:  # a restored database must not give a later hand's footage to a new one
            self.hands.number_after(max(self.recordings.hands, default=0))

    def _claim(self) -> None:
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InUseError(
                f"{self.folder}: another referee is using this data; stop it first"
            ) from None

    @property
    def settings(self) -> Settings:
        rows = self.database.rows("SELECT record FROM settings")
        return Settings.model_validate_json(rows[0][0]) if rows else Settings()

    def set(self, **fields: object) -> None:
        with self.database.transaction():
            record = self.settings.model_copy(update=fields).model_dump_json()
            self.database.write("INSERT OR REPLACE INTO settings VALUES (1, ?)", record)
        self.recordings.wanted = self.settings.budget_gb > 0

    @property
    def filmed_match(self) -> StoredMatch | None:
        """The one at the camera's table, whether or not a camera is on."""
        with self.database.reading():
            place = self.tables.filmed
            return self.matches.get(place.match) if place and place.match else None

    def add_deck(self, picture: bytes) -> int:
        """`picture` is a PNG of the back, cropped and upright."""
        if same := self.database.rows("SELECT id FROM decks WHERE picture = ?", picture):
            return int(same[0][0])
        return self.database.write("INSERT INTO decks (picture) VALUES (?)", picture)

    def deck(self, number: int) -> bytes:
        if not (rows := self.database.rows("SELECT picture FROM decks WHERE id = ?", number)):
            raise NotFoundError(f"there is no deck {number}")
        return bytes(rows[0][0])

    @property
    def indices(self) -> dict[int, Language]:
        """The language of each deck that has been given one."""
        rows = self.database.rows("SELECT id, indices FROM decks WHERE indices IS NOT NULL")
        return {deck: Language(code) for deck, code in rows}

    def set_indices(self, deck: int, language: Language | None) -> None:
        self.deck(deck)
        self.database.write("UPDATE decks SET indices = ? WHERE id = ?", language, deck)

    def sweep_drafts(self) -> None:
        """Deletes the pictures of photos that no longer wait for their hand."""
        with self.database.reading():
            photos = (photo for draft in self.drafts.waiting() for photo in draft.record.photos)
            self.recordings.delete_drafts(but={photo.id for photo in photos})

    def keep_photo(self, hand: int, jpeg: bytes, marks: list[Mark]) -> None:
        """Under the lock, or a hand that is deleted meanwhile would leave its photo behind."""
        if self.recordings.wanted:
            with self.database.reading():
                self.hands.change(hand, marks=marks)
                self.recordings.keep_photo(hand, jpeg)
            self.fit_budget()

    def fit_budget(self, resumable: bool = True) -> None:
        budget.fit(self.recordings, self.hands, self.settings.budget_gb * 1e9, resumable)

    def close(self) -> None:
        self.database.close()
        self._lock.release(force=True)

    def __exit__(self, *_: object) -> None:
        self.close()
