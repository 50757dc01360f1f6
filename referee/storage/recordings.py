"""Where footage lies in the data folder."""

import contextlib
import os
from collections.abc import Container, Iterable
from pathlib import Path

from referee.capture.running_recording import RunningRecording
from referee.errors import NotFoundError
from referee.storage.deleting import DELETED_SUFFIX, Deleting

MOST_CLIPS = 12


class Recordings:
    def __init__(self, folder: Path) -> None:
        self._hands, self._running, self._drafts, self.scratch = (
            folder / n for n in ("hands", "reels", "drafts", "scratch")
        )
        for made in (self._hands, self._running, self._drafts, self.scratch):
            made.mkdir(exist_ok=True)
        self.deleting = Deleting()
        self.wanted = True  # with a budget of 0, nothing is recorded
        self.rolling: RunningRecording | None = None  # while a feed is being watched

    def video(self, hand: int) -> Path:
        return self._hands / f"{hand}.mp4"

    def photo(self, hand: int) -> Path:
        """Of the spread that was counted."""
        return self._hands / f"{hand}.jpg"

    def keep_photo(self, hand: int, jpeg: bytes) -> None:
        """Whole or not at all. The hand must be on disk first, or the next could get its number."""
        part = self.photo(hand).with_suffix(".jpg.part")
        try:
            part.write_bytes(jpeg)
            self.deleting.replace(part, self.photo(hand))
        finally:
            self.deleting.begin([part])

    @property
    def hands(self) -> set[int]:
        """Those that have footage. A restored database may not know them all."""
        stems = (path.stem for path in self._hands.iterdir())
        return {int(stem) for stem in stems if stem.isdecimal() and len(stem) < 10}

    def running(self, epoch: float) -> RunningRecording:
        return RunningRecording(self._running / f"{epoch:.3f}")

    def clip(self, hand: int, name: str) -> Path:
        return self.scratch / f"clip-{hand}-{name}.mp4"

    def hand_of_clip(self, name: str) -> int:
        for path in self.scratch.glob(f"clip-*-{name}.mp4"):
            return int(path.name.split("-")[1])
        raise NotFoundError("that footage is not kept")

    def export(self, hand: int, name: str) -> Path:
        return self.scratch / f"export-{hand}-{name}"

    def drop_old_clips(self) -> None:
        self.deleting.begin(oldest_first(self.clips)[:-MOST_CLIPS])

    def draft(self, name: str, row: int | None = None) -> Path:
        """Of a photo whose hand has not been added yet, or of one of its rows."""
        return self._drafts / f"{name}-{'whole' if row is None else row}.jpg"

    def delete_drafts(self, but: Container[str] = ()) -> None:
        self.deleting.begin(
            path for path in self._drafts.iterdir() if path.stem.partition("-")[0] not in but
        )

    @property
    def clips(self) -> set[Path]:
        return set(self.scratch.glob("clip-*.mp4"))

    @property
    def videos(self) -> set[Path]:
        return set(self._hands.glob("*.mp4"))

    @property
    def photos(self) -> set[Path]:
        return set(self._hands.glob("*.jpg"))

    @property
    def pieces(self) -> set[Path]:
        """Of every running recording."""
        return set(self._running.glob("*/*"))

    @property
    def used_bytes(self) -> int:
        files = (*self._hands.iterdir(), *self.pieces, *self.scratch.iterdir())
        return sum(map(size_of, (*files, *self._drafts.iterdir())))

    def begin_deleting(self, hands: Iterable[int]) -> None:
        """With the clips, the films and the files that were made of them."""
        for hand in hands:
            self.deleting.begin([self.video(hand), self.photo(hand)])
            self.delete_copies(hand)

    def delete_copies(self, hand: int | None = None) -> None:
        """Of one hand, or of all."""
        for kind in ("clip", "export"):
            self.deleting.begin(self.scratch.glob(f"{kind}-{'*' if hand is None else hand}-*"))

    def resume_deleting(self) -> None:
        """Of what was still open when the referee last stopped."""
        self.deleting.begin(
            mark
            for folder in (self._hands, self._running, self._drafts, self.scratch)
            for mark in folder.rglob(f"*{DELETED_SUFFIX}")
        )

    def wipe(self, recording: RunningRecording) -> None:
        """On Windows the piece that is being written stays until the next frame, but empty."""
        so_far = list(recording.folder.glob("*"))
        recording.wipe()
        for path in so_far:
            try:
                os.truncate(path, 0)
            except OSError:
                self.deleting.begin([path])

    def empty_running(self) -> None:
        self.clear_running(but=(rolling := self.rolling))
        if rolling:
            self.wipe(rolling)

    def clear_running(self, but: RunningRecording | None) -> None:
        for folder in self._running.iterdir():
            if but is None or folder != but.folder:
                self._clear(folder)
                with contextlib.suppress(OSError):  # it goes next time, once it is empty
                    folder.rmdir()

    def clear_scratch(self) -> None:
        self._clear(self.scratch)
        self.deleting.begin(self._hands.glob("*.part"))

    def _clear(self, folder: Path) -> None:
        for path in sorted(folder.rglob("*"), reverse=True):  # a folder comes after its files
            if path.is_dir():
                with contextlib.suppress(OSError):
                    path.rmdir()
            else:
                self.deleting.begin([path])


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def oldest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=_written_at)


def _written_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:
        return 0
