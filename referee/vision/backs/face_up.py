"""Cards that lie face up in a row. Nothing tells whose they are, so they must not go unnoticed."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    Points,
    depth_inside,
    grown,
    shared_area,
)
from referee.table.observations import FoundCard, SpreadCard
from referee.vision.backs.rows import SURE_FACE, Rows, around
from referee.vision.backs.stacking import LyingBack
from referee.vision.cards.corners import distinct, read_corners, spot_indices
from referee.vision.scene.overhead import Overhead

BOX_SLACK_MM = 3  # the finder's box may stop this short of a strip's true edge


@dataclass(frozen=True, eq=False)
class FaceUp:
    card: SpreadCard
    outline: Points

    @classmethod
    def of(cls, face: FoundCard) -> "FaceUp":
        return cls(SpreadCard(face.middle, False, None), grown(face.corners, BOX_SLACK_MM))

    def touches(self, backs: Sequence[LyingBack]) -> bool:
        return any(shared_area(self.outline, back.outline) for back in backs)


def overlooked_faces(picture: Image, overhead: Overhead, rows: Rows) -> list[FaceUp]:
    """The finder seldom sees the strip of a face that backs lie on, but its index still shows."""
    if not rows.backs:
        return []
    spots = spot_indices(overhead, picture, around([back.edge for back in rows.backs]))
    read = read_corners(overhead, picture, 0, [spots[number] for number in distinct(spots)])
    legible = [corner for corner in read if corner.chance * corner.face.clarity > SURE_FACE]
    known, faces = [FaceUp.of(face).outline for face in rows.faces], []
    for corner in (legible[number] for number in distinct([corner.index for corner in legible])):
        place = corner.index.point
        outline = corner.pose.corners(USUAL_WIDTH_MM, CARD_LENGTH_MM)
        face = FaceUp(SpreadCard(place, False, None), outline)
        if face.touches(rows.backs) and all(depth_inside(other, place) < 0 for other in known):
            faces.append(face)
    return faces
