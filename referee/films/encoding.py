"""Pictures as an MP4 that is no larger than it is allowed to be."""

from collections.abc import Callable, Iterable
from pathlib import Path

from referee.capture.writer import VideoWriter
from referee.errors import BadInputError
from referee.films.shots import FPS
from referee.table.geometry import Image

CLIP_BYTES = 1_200_000  # any chat takes it as it is
FILM_CRF = 21  # x264's CRF, at which the cards stay sharp. Most films then need less than their cap
BUFFER_S = 2.0  # the encoder may spend this much ahead, as on a first frame
HEADROOM = 0.93  # for the file's index, and for the encoder's aim
ATTEMPTS = 3
# One thread leaves the other core to the referee. Players guess wrong colors unless they are told.
FILM_OPTIONS = {"threads": "1", "x264-params": "colormatrix=smpte170m"}


def encode(
    pictures: Callable[[], Iterable[Image]],
    count: int,
    size: tuple[int, int],
    most_bytes: float,
    path: Path,
) -> None:
    """The encoder's rate is capped to fit. If the file is still too large, it is made again."""
    bits_per_s = 8 * HEADROOM * most_bytes / (count / FPS + BUFFER_S)
    partial = path.with_suffix(".part")
    try:
        for _ in range(ATTEMPTS):
            rate = max(1000, int(bits_per_s))  # x264 counts in thousands, and 0 is no cap
            options = FILM_OPTIONS | {"maxrate": str(rate), "bufsize": str(int(rate * BUFFER_S))}
            with VideoWriter(partial, size, FILM_CRF, fps=FPS, options=options) as video:
                for index, picture in enumerate(pictures()):
                    video.write(index / FPS, picture)
            if (made_bytes := partial.stat().st_size) <= most_bytes:
                partial.replace(path)
                return
            bits_per_s *= (HEADROOM * most_bytes / made_bytes) ** 2  # the index doesn't shrink
        raise BadInputError("the hand's video is too small for a film to be made within its size")
    finally:
        partial.unlink(missing_ok=True)
