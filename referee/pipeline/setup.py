"""From a table file and some pictures to a view of the table and its enrolled backs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.capture.frames import Flipped, Frame
from referee.capture.photos import read_photo
from referee.capture.video import Video
from referee.errors import BadInputError
from referee.table.geometry import Points, depth_inside, project
from referee.table.table_file import TableFile
from referee.vision.backs.designs import Back, alike, is_seamless
from referee.vision.backs.enrolment import enrol
from referee.vision.cards.any_photo import find_cards
from referee.vision.cards.mirror import flipped, is_mirrored
from referee.vision.cards.rims import rim_of
from referee.vision.scene.view import View

ENOUGH_CARDS = 8  # two layouts
SAMPLE_EVERY_S = 2.0


def enrol_backs(table: TableFile) -> list[Back]:
    paths = ((seat.name, table.back_path(seat)) for seat in table.seats)
    return [enrol_back(name, path, f"{table.path}: ") for name, path in paths if path]


def enrol_back(player: str, path: Path, named_in: str = "") -> Back:
    try:
        picture = read_photo(path)
    except BadInputError as error:
        raise BadInputError(f"{named_in}{player}'s back: {error}") from None
    try:
        return enrol(player, picture)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def back_warnings(backs: list[Back]) -> list[str]:
    return [
        f"{a}'s and {b}'s backs are too alike to count apart; change a deck"
        for a, b in alike(backs)
    ] + [
        f"{back.deck}'s back has no border, so its cards are hard to count where they overlap"
        for back in backs
        if is_seamless(back)
    ]


@dataclass(frozen=True, eq=False)
class Sample:
    """The cards that show whole in one frame, in the pixels of that frame put right."""

    outlines: list[Points]
    faces: list[Points]
    rims: list[Points]  # of the faces
    mirrored: bool

    @classmethod
    def of(cls, frame: Frame) -> "Sample":
        picture = frame.picture
        cards = find_cards(picture, thorough=True)
        faces = [card.corners for card in cards if card.top and not card.face_down]
        if mirrored := is_mirrored(picture, faces):
            cards = find_cards(picture := Flipped(frame).picture, thorough=True)
            faces = [card.corners for card in cards if card.top and not card.face_down]
        outlines = [card.corners for card in cards if card.top and card.confidence > 0.8]
        return cls(outlines, faces, [rim_of(picture, face) for face in faces], mirrored)


def find_view(table: TableFile, frames: Iterable[Frame]) -> View | None:
    """Reads only as many frames as it takes to see enough cards. None if it sees none at all."""
    best = Sample([], [], [], False)
    size, due = None, 0.0
    for frame in frames:
        size = frame.size
        table.to_picture(size)
        if frame.t >= due:
            due = frame.t + SAMPLE_EVERY_S
            best = max(best, Sample.of(frame), key=lambda sample: len(sample.outlines))
        if table.plane or len(best.outlines) >= ENOUGH_CARDS:
            break
    if size is None or not (best.outlines or table.plane):
        return None
    # The table file of a mirrored camera may have been drawn on either picture.
    files = [table, table.flipped()] if best.mirrored else [table]
    views = [View.fitted(file, size, best.outlines) for file in files]
    view = max(views, key=lambda view: len(dealt_seats(view, best.faces)))
    if not best.mirrored and len(dealt_seats(view, best.faces)) <= len(table.seats) / 2:
        # Many decks read as well in a mirror. The deal gives it away, by fitting the zones so.
        other_way = View.fitted(table, size, [flipped(card, size[0]) for card in best.outlines])
        faces = [flipped(face, size[0]) for face in best.faces]
        if len(dealt_seats(other_way, faces)) == len(table.seats) > 1:
            return replace(other_way, mirrored=True)
    return replace(view, mirrored=best.mirrored)


def required_view(table: TableFile, video: Video, until_s: float | None = None) -> View:
    first = next(video.frames())
    if not table.fits(first.size) and table.fits(first.unstretched_size):
        table = table.stretched(first.size)  # it was drawn on the video's stored pixels
    if (view := find_view(table, video.frames(until_s))) is None:
        raise BadInputError(f"{video.path}: no cards show, so the table's scale is unknown")
    return view


def dealt_seats(view: View, faces: Sequence[Points]) -> list[str]:
    """The seats that have one face-up card in their Nertz zone."""
    middles = [project(view.to_table, face.mean(0)) for face in faces]
    return [
        seat.name
        for seat in view.table.seats
        if sum(depth_inside(seat.nertz, middle) > 0 for middle in middles) == 1
    ]
