"""Scores from photos of the spread that were taken from anywhere, with no table file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.game.events import Spread
from referee.tracking.row_count import count_rows, each_once
from referee.vision.backs.designs import Back
from referee.vision.backs.handheld import HandheldPhoto, look_at


@dataclass(frozen=True, eq=False)
class Counted:
    spread: Spread
    photos: list[tuple[Path, HandheldPhoto]]  # each with only the rows that were new


def count_handheld(
    center: Sequence[Path], nertz: Sequence[Path], backs: Sequence[Back], left: Mapping[str, int]
) -> Counted:
    paths = [*center, *nertz]
    photos = [_looked_at(path, backs) for path in paths]
    new = each_once([photo.found for photo in photos])
    players = [back.deck for back in backs]
    spread = count_rows(players, new[: len(center)], new[len(center) :], left)
    marked = [replace(photo, found=found) for photo, found in zip(photos, new, strict=True)]
    return Counted(spread, list(zip(paths, marked, strict=True)))


def _looked_at(path: Path, backs: Sequence[Back]) -> HandheldPhoto:
    picture = read_photo(path)
    try:
        return look_at(picture, backs)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
