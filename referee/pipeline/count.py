"""Scores from photos of the spread alone."""

from collections.abc import Sequence
from pathlib import Path

from referee.capture.frames import Still
from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.game.events import Spread
from referee.pipeline.setup import find_view
from referee.table.table_file import TableFile
from referee.tracking.count import count_photos
from referee.vision.backs import Back
from referee.vision.observer import survey_photo
from referee.vision.view import View


def count_spread(photos: Sequence[Path], table: TableFile, backs: Sequence[Back]) -> Spread:
    """The photos are all from the table file's camera position, though of any resolution."""
    views: dict[tuple[int, int], View] = {}
    surveys = []
    for path in photos:
        still = Still(0, read_photo(path))
        view = views.get(still.size) or find_view(table, [still])
        if view is None:
            raise BadInputError(f"{path}: no whole card shows, so the table's scale is unknown")
        views[still.size] = view
        surveys += [(survey_photo(s, view, backs), view.table) for s in view.righted([still])]
    return count_photos(surveys)
