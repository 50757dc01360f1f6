"""Sound from a page's microphone, kept by its time, and the onset of a shout in it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
PIECE_S = 10  # of a recording, in sound and in pictures alike
SLICE_S = 0.02
SHOUT_WITHIN_S = 3.0  # before the button: hands are full of cards
ROOM_S = 6.0  # before that, to know how loud the table usually is
SHOUT_DB = 10.0
Samples = NDArray[np.int16]


class Soundtrack:
    """Raw samples in files of PIECE_S each. What was never written is silence."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, t: float, samples: Samples) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for path, offset, part in self._pieces(t, len(samples)):
            path.touch()
            with path.open("r+b") as piece:
                piece.seek(2 * offset)
                piece.write(samples[part].astype("<i2").tobytes())

    def read(self, start: float, stop: float) -> Samples | None:
        """None if there was no microphone."""
        samples, heard = np.zeros(max(0, round((stop - start) * RATE)), np.int16), False
        for path, offset, part in self._pieces(start, len(samples)):
            if path.exists():
                found = np.fromfile(path, "<i2")[offset : offset + part.stop - part.start]
                samples[part][: len(found)], heard = found, True
        return samples if heard else None

    def files(self) -> list[tuple[float, Path]]:
        return [(int(path.stem) * PIECE_S, path) for path in self._folder.glob("*.pcm")]

    def shout_before(self, pressed: float) -> float | None:
        start = pressed - SHOUT_WITHIN_S - ROOM_S
        if (samples := self.read(start, pressed)) is None:
            return None
        size = round(SLICE_S * RATE)
        slices = samples[: len(samples) // size * size].reshape(-1, size).astype(float)
        levels = 10 * np.log10((slices**2).mean(1) + 1)
        if not levels.any():
            return None
        # A word lasts; a card slapped down doesn't.
        held = np.median(np.lib.stride_tricks.sliding_window_view(levels, 7), axis=1)
        room, first = np.median(levels[levels > 0]), round(ROOM_S / SLICE_S)
        onset = peak = first + int(held[first:].argmax())
        if held[peak] < room + SHOUT_DB:
            return None
        while onset > first and held[onset - 1] > (room + held[peak]) / 2:
            onset -= 1
        return start + (onset + 3) * SLICE_S

    def _pieces(self, t: float, count: int) -> Iterator[tuple[Path, int, slice]]:
        first, done = round(t * RATE), 0
        while done < count:
            number, offset = divmod(first + done, PIECE_S * RATE)
            part = slice(done, min(count, done + PIECE_S * RATE - offset))
            yield self._folder / f"{number}.pcm", offset, part
            done = part.stop
