"""Scores from photos of the spread that were taken from anywhere, with no table file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.tracking.row_count import PhotoRows, RowCount, count_rows
from referee.vision.backs.designs import Back
from referee.vision.backs.handheld import HandheldPhoto, look_at


def count_handheld(
    center: Sequence[Path], nertz: Sequence[Path], backs: Sequence[Back], left: Mapping[str, int]
) -> RowCount:
    """Its photos are those of the center, and then those of the Nertz piles."""
    photos = [
        PhotoRows(_looked_at(path, backs).rows, piles)
        for piles, paths in ((False, center), (True, nertz))
        for path in paths
    ]
    return count_rows([back.deck for back in backs], photos, left)


def _looked_at(path: Path, backs: Sequence[Back]) -> HandheldPhoto:
    picture = read_photo(path)
    try:
        return look_at(picture, backs)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
