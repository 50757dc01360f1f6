"""Deleting files that may be open, which Windows refuses until they are closed.

Such a file gets a mark beside it. From then on it counts as gone, after a restart too, and it is
tried again until it is.
"""

import contextlib
import threading
import time
from collections.abc import Collection, Iterable
from pathlib import Path

from referee.errors import StorageError

DELETED_SUFFIX = ".deleted"
PATIENCE_S = 3.0  # a page's download and a film in the making let go of a file well within this
DELETE_AGAIN_S = 0.05


def is_kept(path: Path) -> bool:
    return not _mark(path).exists() and path.exists()


def _mark(path: Path) -> Path:
    return path.with_name(path.name + DELETED_SUFFIX)


class Deleting:
    def __init__(self) -> None:
        self._left: dict[Path, OSError] = {}
        self._lock = threading.RLock()

    def begin(self, paths: Iterable[Path]) -> None:
        """A mark stands for its file."""
        with self._lock:
            for path in [path.with_name(path.name.removesuffix(DELETED_SUFFIX)) for path in paths]:
                try:
                    path.unlink(missing_ok=True)
                    _mark(path).unlink(missing_ok=True)
                    self._left.pop(path, None)
                except OSError as error:
                    self._left[path] = error
                    with contextlib.suppress(OSError):  # `finish` tells of the first failure
                        _mark(path).touch()

    def retry(self) -> None:
        with self._lock:
            self.begin(self._left)

    def finish(self, paths: Collection[Path] | None = None) -> None:
        """Returns once those, or else all that were begun, are off the disk."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            with self._lock:
                self.retry()
                left = [each for each in self._left.items() if paths is None or each[0] in paths]
            if not left:
                return
            if time.monotonic() > deadline:
                break
            time.sleep(DELETE_AGAIN_S)
        path, error = left[0]
        more = f" and {len(left) - 1} more" if left[1:] else ""
        raise StorageError(
            f"some footage is still on the disk: {path}{more} ({error.strerror}). "
            "The referee keeps trying to delete it"
        )

    def replace(self, source: Path, target: Path) -> None:
        """The new file doesn't inherit the old one's deletion."""
        with self._lock, contextlib.suppress(PermissionError):
            if target not in self._left:
                source.replace(target)
                return
        self.begin([target])
        self.finish([target])
        source.replace(target)
