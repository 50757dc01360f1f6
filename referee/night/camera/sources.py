"""Feeds for what the host chooses: a live camera, or a file that was uploaded."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from referee.capture.cameras import CameraFeed
from referee.capture.feeds import Feed, FileFeed, PhotoFeed
from referee.capture.media import open_media
from referee.capture.passwords import without_password
from referee.capture.phone import PhoneFeed
from referee.capture.streams import StreamSource
from referee.capture.webcams import WebcamSource, find_webcam
from referee.errors import BadInputError
from referee.night.hands.repeats import digest
from referee.pipeline.setup import Sample, dealt_seats
from referee.storage.records import UploadSize
from referee.storage.settings import OWN_BROWSER, CameraChoice
from referee.storage.store import Store
from referee.table.table_file import TableFile
from referee.vision.scene.view import View


@dataclass(frozen=True)
class LiveCamera:
    """One that has been found, and is not open yet."""

    choice: CameraChoice  # as it may be stored and shown
    source: WebcamSource | StreamSource | None
    whole_address: str = field(default="", repr=False)

    @classmethod
    def find(cls, store: Store, choice: CameraChoice) -> "LiveCamera":
        if choice.kind == "stream":
            address = store.camera_password.put_into(choice.address.strip())
            shown = choice.model_copy(update={"address": without_password(address)})
            return cls(shown, StreamSource(address, partial(_trusts, store)), address)
        if choice.kind == "phone":
            return cls(choice, None)
        if (webcam := find_webcam(choice.address)) is None:
            raise BadInputError("that webcam is not plugged in")
        return cls(CameraChoice(kind="webcam", address=webcam.name), WebcamSource(webcam))

    def opened(self, epoch: float) -> Feed:
        if self.source:
            return CameraFeed(self.source, epoch)
        return PhoneFeed(epoch, own=self.choice.address == OWN_BROWSER)


def trust(store: Store, place: str, certificate: str) -> None:
    with store.database.transaction():
        store.set(certificates=store.settings.certificates | {place: certificate})


def _trusts(store: Store, place: str, certificate: str) -> bool:
    """A camera is taken at its word the first time."""
    with store.database.reading():
        if place not in store.settings.certificates:
            trust(store, place, certificate)
        return store.settings.certificates[place] == certificate


@dataclass(frozen=True)
class Upload:
    path: Path
    feed: Feed
    digest: str
    size: UploadSize
    mirrored: bool
    fits: bool  # it is of the match's table, and not of another

    @classmethod
    def open(cls, path: Path, label: str, table: TableFile | None) -> "Upload":
        try:
            video = open_media(path)
            feed = FileFeed(video, label) if video else PhotoFeed(path, label)
        except BadInputError as error:
            raise BadInputError(str(error).replace(str(path), label)) from None
        frame = feed.latest
        assert frame is not None
        sample, fits = Sample.of(frame), table is not None and table.fits(frame.size)
        if table and fits and video:
            view = View.fitted(table, frame.size, [])
            fits = len(dealt_seats(view, sample.faces)) == len(table.seats)
        return cls.of(path, feed, sample.mirrored, fits)

    @classmethod
    def of(cls, path: Path, feed: Feed, mirrored: bool, fits: bool) -> "Upload":
        length_s = feed.video.duration_s if isinstance(feed, FileFeed) else 0
        size = UploadSize(size_bytes=path.stat().st_size, length_s=length_s)
        return cls(path, feed, digest(feed.glimpse()), size, mirrored, fits)
