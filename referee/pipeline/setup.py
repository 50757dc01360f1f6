"""From a table file and some pictures to a view of the table and its enrolled backs."""

from collections.abc import Iterable

from referee.capture.frames import Frame
from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.table.geometry import Points
from referee.table.table_file import TableFile
from referee.vision.backs import Back, alike, enrol
from referee.vision.view import View, card_outlines

ENOUGH_CARDS = 8  # two layouts
SAMPLE_EVERY_S = 2.0


def enrol_backs(table: TableFile) -> list[Back]:
    backs = []
    for seat in table.seats:
        if path := table.back_path(seat):
            try:
                picture = read_photo(path)
            except BadInputError as error:
                raise BadInputError(f"{table.path}: {seat.name}'s back: {error}") from None
            try:
                backs.append(enrol(seat.name, picture))
            except BadInputError as error:
                raise BadInputError(f"{path}: {error}") from None
    return backs


def back_warnings(backs: list[Back]) -> list[str]:
    return [
        f"{a}'s and {b}'s backs are too alike to count apart; change a deck"
        for a, b in alike(backs)
    ]


def find_view(table: TableFile, frames: Iterable[Frame]) -> View | None:
    """Reads only as many frames as it takes to see enough cards. None if it sees none at all."""
    best: list[Points] = []
    size, due = None, 0.0
    for frame in frames:
        size = frame.size
        table.to_picture(size)
        if table.plane is None and frame.t >= due:
            due = frame.t + SAMPLE_EVERY_S
            best = max(best, card_outlines(frame.picture), key=len)
        if table.plane or len(best) >= ENOUGH_CARDS:
            break
    return View.fitted(table, size, best) if size and (best or table.plane) else None
