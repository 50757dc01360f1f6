"""A video to be scored as a match of its own. Until its seats are named, nothing else changes."""

import logging
import threading
from collections.abc import Iterator
from pathlib import Path

from referee.capture.feeds import FileFeed
from referee.capture.frames import Frame, fitted
from referee.capture.media import open_media
from referee.capture.photos import jpeg_of
from referee.errors import BadInputError
from referee.night.camera.sources import Upload
from referee.night.club.lineups import Lineup
from referee.night.hands.seats import begin_seated
from referee.pipeline.calibrate import DEALT_WITHIN_S, Proposal, calibrate
from referee.storage.store import Store

PICTURE_PX = 1280


class WaitingVideo:
    """It looks for its table in the background, and then has a `proposal` or a `problem`."""

    def __init__(self, store: Store, path: Path, label: str) -> None:
        self._store, self._path, self.label = store, path, label
        try:
            video = open_media(path)
        except BadInputError as error:
            raise BadInputError(self._labelled(error)) from None
        if video is None:
            raise BadInputError(f"{label}: a photo, not a video; count a photo on the Score page")
        self._video = video
        self.progress = 0.0
        self.proposal: Proposal | None = None
        self.jpeg: bytes | None = None  # of the deal that the proposal is from
        self.problem: str | None = None
        self._dropped = threading.Event()
        self._looking = threading.Thread(target=self._look, daemon=True)
        self._looking.start()

    def drop(self) -> None:
        self._dropped.set()
        self._looking.join()
        self._store.recordings.deleting.begin([self._path])

    def begin_match(self, lineup: Lineup, in_place_of: int | None) -> tuple[int, Upload]:
        if (proposal := self.proposal) is None:
            raise BadInputError(self.problem or "the video's table has not been found yet")
        upload = Upload.of(
            self._path, FileFeed(self._video, self.label), proposal.mirrored, fits=True
        )
        return begin_seated(self._store, lineup, proposal.table, in_place_of), upload

    def _look(self) -> None:
        try:
            proposal, frame = calibrate(self._frames(), self.label)
            self.jpeg = jpeg_of(frame.shrunk(fitted(frame.size, PICTURE_PX)))
            self.proposal = proposal
        except Exception as error:  # the page must say so, rather than seem to hang
            if not isinstance(error, BadInputError):
                logging.getLogger(__name__).exception("no table was found")
            self._store.recordings.deleting.begin([self._path])
            self.problem = self._labelled(error)

    def _frames(self) -> Iterator[Frame]:
        length_s = min(self._video.duration_s or DEALT_WITHIN_S, DEALT_WITHIN_S)
        for frame in self._video.frames():
            if self._dropped.is_set():
                return
            self.progress = min(1.0, frame.t / length_s)
            yield frame

    def _labelled(self, error: Exception) -> str:
        return str(error).replace(str(self._path), self.label)
