"""A video run through the real pipeline at its natural speed, in a worker thread."""

import logging
import threading
import time
from pathlib import Path

import cv2

from referee.capture.frames import Frame
from referee.capture.video import Video
from referee.errors import BadInputError
from referee.game.events import Call
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.pipeline.setup import enrol_backs, find_view
from referee.pipeline.watch import watch
from referee.table.table_file import TableFile
from referee.web.board import Board, Status, board_of

PREVIEW_PX = 1100
PREVIEW_EVERY_S = 0.06


class Screening:
    """The worker only replaces `board` and `jpeg` whole, so readers need no lock."""

    def __init__(self, video: Path, table: Path) -> None:
        self._video, self._table = Video(video), TableFile.read(table)
        self._backs = enrol_backs(self._table)
        self._worker: threading.Thread | None = None
        self._stop, self._switching = threading.Event(), threading.Lock()
        self._now = 0.0
        self._call: Call | None = None
        self.closed = False
        self.board = Board(status=Status.STARTING)
        self.jpeg: bytes | None = None

    def start(self) -> None:
        """From the beginning, even if it is already running."""
        with self._switching:
            self._halt()
            self._stop.clear()
            self._call = None
            self.board = Board(status=Status.STARTING)
            self._worker = threading.Thread(target=self._run, daemon=True)
            self._worker.start()

    def call(self) -> None:
        """Someone calls Nertz now. Only the first call counts."""
        self._call = self._call or Call(self._now, None)

    def withdraw_call(self) -> None:
        self._call = None

    def close(self) -> None:
        with self._switching:
            self.closed = True
            self._halt()

    def _halt(self) -> None:
        self._stop.set()
        if self._worker:
            self._worker.join()

    def _run(self) -> None:
        try:
            self._screen()
        except Exception as error:  # the page must say so, rather than seem to hang
            logging.getLogger(__name__).exception("the pipeline stopped")
            self.board = self.board.model_copy(
                update={"status": Status.FAILED, "problem": str(error)}
            )

    def _screen(self) -> None:
        view = find_view(self._table, self._video.frames())
        if view is None:
            raise BadInputError(f"{self._video.path}: no cards show")
        began, previewed, hand = time.monotonic(), -1.0, None
        for moment in watch(
            self._video.frames(), view, self._backs, HouseRules(), lambda: self._call
        ):
            if self._stop.wait(max(0.0, began + moment.frame.t - time.monotonic())):
                return
            self._now = moment.frame.t
            if moment.frame.t - previewed >= PREVIEW_EVERY_S:
                previewed, self.jpeg = moment.frame.t, _preview(moment.frame)
            if moment.hand is not hand:
                hand, self.board = moment.hand, board_of(report(moment.hand), view)
        self.board = self.board.model_copy(update={"status": Status.ENDED})


def _preview(frame: Frame) -> bytes:
    zoom = min(1.0, PREVIEW_PX / max(frame.size))
    width, height = (round(side * zoom / 2) * 2 for side in frame.size)
    return cv2.imencode(".jpg", frame.shrunk((width, height)), [cv2.IMWRITE_JPEG_QUALITY, 80])[
        1
    ].tobytes()
