"""A hand as one file: a zip of its events, decisions, table, backs and video.

Only members with the names below are read, and no name or path in the file is ever opened.
"""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from referee.capture.photos import png_of, read_photo
from referee.capture.video import Video
from referee.errors import BadInputError
from referee.files import require_file
from referee.game.decisions import LATEST_S, Decision, check_decisions
from referee.game.documents import report_document
from referee.game.events import Glimpse, Spread, players_named
from referee.game.hand import Entry, Hand
from referee.game.roster import names
from referee.game.rules import SignedPoints
from referee.storage.deleting import is_kept
from referee.storage.hands import MOST_DECISIONS
from referee.storage.records import (
    HandRecord,
    HandSetup,
    UnixTime,
    event_from_json,
    event_to_json,
)
from referee.storage.store import Store
from referee.storage.stored_hand import Change, StoredHand
from referee.table.toml_files import FormatOne, explained

HAND, VIDEO, PHOTO, TABLE, REPORT = (
    "hand.json",
    "hand.mp4",
    "spread.jpg",
    "table.toml",
    "report.json",
)
LARGEST_EXPORT_BYTES = 4_000_000_000
LARGEST_MEMBER_BYTES = 8_000_000  # other than the video
LARGEST_BACK_PX = 1000
MOST_ENTRIES, MOST_IN_FORCE = 20_000, 2_000
# Windows can't tell the local time of a day outside these.
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1971, 3000))


class _Entry(BaseModel):
    event: dict[str, Any] | None
    supersedes: int | None = None


class ExportedHand(BaseModel):
    format: FormatOne
    started: UnixTime
    record: HandSetup
    entries: list[_Entry] = Field(max_length=MOST_ENTRIES)
    decisions: list[Annotated[list[Decision], Field(max_length=50)]] = Field(
        max_length=MOST_DECISIONS
    )


class _Score(BaseModel):
    player: str
    center: int = Field(ge=0, le=MOST_IN_FORCE)
    nertz_left: int = Field(ge=0, le=MOST_IN_FORCE)
    points: SignedPoints


class _Report(BaseModel):
    scores: list[_Score]


@dataclass(frozen=True)
class Unpacked:
    stored: StoredHand
    backs: list[bytes | None]  # a PNG for each of the roster
    video: Path | None
    photo: Path | None


def _back_name(seat: int) -> str:
    return f"back-{seat + 1}.png"


def export_hand(store: Store, number: int, target: Path, footage: bool = True) -> None:
    stored = store.hands.get(number)
    setup = stored.setup
    entries = [
        _Entry(event=event_to_json(e.event) if e.event else None, supersedes=e.supersedes)
        for e in stored.hand.entries
    ]
    file = ExportedHand(
        format=1, started=stored.started, record=setup, entries=entries, decisions=stored.batches
    )
    backs = {e.name: (_back_name(i), e.deck) for i, e in enumerate(setup.roster) if e.deck}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(HAND, file.model_dump_json(indent=1))
        archive.writestr(REPORT, json.dumps(report_document(stored.outcome.report), indent=1))
        for name, deck in backs.values():
            archive.writestr(name, store.deck(deck))
        if setup.table:
            seats = [
                seat.model_copy(update={"back": backs.get(seat.name, (None,))[0]})
                for seat in setup.table.seats
            ]
            archive.writestr(TABLE, setup.table.model_copy(update={"seats": seats}).as_toml())
        recordings = store.recordings
        for name, path in ((VIDEO, recordings.video(number)), (PHOTO, recordings.photo(number))):
            if footage and is_kept(path):
                archive.write(path, name, zipfile.ZIP_STORED)


@contextmanager
def unpacked(path: Path, label: object = None, scratch: Path | None = None) -> Iterator[Unpacked]:
    """The hand in a file, checked. Its video and photo last until the block ends."""
    require_file(path)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                found = _unpack(archive, Path(folder))
        except ValidationError as error:
            raise BadInputError(f"{label or path}: {explained(error, ExportedHand)}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise BadInputError(f"{label or path}: not an exported hand, or damaged") from None
        except ValueError as error:
            raise BadInputError(
                f"{label or path}: {str(error).replace(folder, '').lstrip(os.sep)}"
            ) from None
        yield found


def _beside_the_hand(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """A hand that was unzipped and zipped again lies in a folder."""
    paths = {PureWindowsPath(info.filename): info for info in archive.infolist()}  # either slash
    folders = [path.parent for path in paths if path.name == HAND]
    depth = min((len(folder.parts) for folder in folders), default=0)
    nearest = [folder for folder in folders if len(folder.parts) == depth]
    if len(nearest) > 1:
        raise ValueError(f"it holds {len(nearest)} hands; zip and import each by itself")
    return {path.name: info for path, info in paths.items() if path.parent in nearest}


def _unpack(archive: zipfile.ZipFile, folder: Path) -> Unpacked:
    members = _beside_the_hand(archive)

    def member(name: str, largest: int = LARGEST_MEMBER_BYTES) -> Path | None:
        if (info := members.get(name)) is None:
            return None
        # Video doesn't compress, so one that does is there to fill the disk.
        bloated = info.file_size > LARGEST_MEMBER_BYTES + 4 * info.compress_size
        if info.file_size > largest or bloated:
            raise ValueError(f"{name} is too large")
        if info.header_offset < 0:
            raise zipfile.BadZipFile
        with archive.open(info) as source, (folder / name).open("wb") as target:
            shutil.copyfileobj(source, target)
        return folder / name

    if (described := member(HAND)) is None:
        raise ValueError(f"not an exported hand: it holds no {HAND}")
    stored = _checked(ExportedHand.model_validate_json(described.read_text("utf-8-sig")))
    if (reported := member(REPORT)) and stored.logged.entries:
        stored = _as_reported(stored, _Report.model_validate_json(reported.read_text("utf-8-sig")))
    backs = []
    for index in range(len(stored.setup.roster)):
        picture = read_photo(found) if (found := member(_back_name(index))) else None
        if (
            picture is not None
            and not 16 <= min(picture.shape[:2]) <= max(picture.shape) <= LARGEST_BACK_PX
        ):
            raise ValueError(f"{_back_name(index)} is not the size of a back")
        backs.append(None if picture is None else png_of(picture))
    video, photo = member(VIDEO, LARGEST_EXPORT_BYTES), member(PHOTO)
    if video:
        Video(video)
    if photo:
        read_photo(photo)
    return Unpacked(stored, backs, video, photo)


def _as_reported(stored: StoredHand, report: _Report) -> StoredHand:
    """Another release may have worked out another score from the same events."""
    ruled, rules = stored.outcome, stored.hand.rules
    more = {
        s.player: by
        for s in report.scores
        if s.player in stored.hand.players
        and any(by := ruled.to_make(s.player, s.points, s.center, s.nertz_left, rules))
    }
    agreed = stored.agreeing(more) if more else None
    return replace(stored, record=stored.record.model_copy(update={"agreed": agreed}))


def _checked(file: ExportedHand) -> StoredHand:
    setup, players = file.record, names(file.record.roster)
    entries = tuple(
        Entry(None if entry.event is None else event_from_json(entry.event), entry.supersedes)
        for entry in file.entries
    )
    hand = Hand(players, setup.rules, entries)
    if not EARLIEST.timestamp() <= file.started < LATEST.timestamp():
        raise ValueError(f"its date is not between {EARLIEST.year} and {LATEST.year - 1}")
    if len(hand.in_force) > MOST_IN_FORCE:
        raise ValueError("it has more events than a hand can")
    if setup.table and set(setup.table.players) != set(players):
        raise ValueError("its seats are not its players")
    for index, entry in enumerate(entries):
        if entry.supersedes is not None and not 0 <= entry.supersedes < index:
            raise ValueError(f"entry {index + 1} supersedes no earlier one")
        glimpsed = entry.event.play.t if isinstance(entry.event, Glimpse) else 0
        if entry.event and max(abs(entry.event.t), abs(glimpsed)) > LATEST_S:
            raise ValueError(f"entry {index + 1} has an impossible time")
        if entry.event and not (named := players_named(entry.event)) <= set(players):
            raise ValueError(f"entry {index + 1} names someone who did not play")
        if isinstance(entry.event, Spread) and len(named) != len(players):
            raise ValueError(f"entry {index + 1} leaves a player out")
    check_decisions(hand, [decision for batch in file.decisions for decision in batch])
    changes = tuple(Change(n, tuple(batch)) for n, batch in enumerate(file.decisions, 1))
    # Its people are strangers here, so they get numbers that nobody else can have.
    everyone = (name for entrant in setup.roster for name in entrant.people)
    ids = {name: -number for number, name in enumerate(everyone, 1)}
    seating = {
        entrant.name: tuple(ids[name] for name in entrant.people) for entrant in setup.roster
    }
    record, labels = HandRecord(**dict(setup), people=seating), {n: name for name, n in ids.items()}
    return StoredHand(0, 0, file.started, True, record, hand, changes, labels)
