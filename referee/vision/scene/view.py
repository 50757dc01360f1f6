"""The camera's view of one table: its plane and its zones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from referee.capture.frames import Flipped, Frame, Still
from referee.errors import BadInputError
from referee.table.geometry import (
    CARD_LENGTH_MM,
    Point,
    Points,
    project,
)
from referee.table.plane import fit_plane
from referee.table.table_file import SeatEntry, TableFile, same_shape
from referee.table.zones import Table
from referee.vision.scene.overhead import Overhead

WIDEST_TABLE_MM = 6000
NUDGE_MM = 40  # a tripod that is brushed, or a lens that is focusing, moves the picture less
REFRAMED = (
    "The camera has turned or zoomed. Check that every layout still shows. If it does this by "
    "itself, turn that off: it is called Center Stage on a Mac, and automatic framing on Windows"
)


@dataclass(frozen=True, eq=False)
class View(Overhead):
    table: Table
    size: tuple[int, int]
    mirrored: bool = False  # the camera is, and this is the view of its frames put right

    @classmethod
    def fitted(cls, file: TableFile, size: tuple[int, int], cards: Sequence[Points]) -> "View":
        """`cards` are outlines in pixels, used if the file holds no plane."""
        to_picture = file.to_picture(size)
        plane = (
            fit_plane(cards, size) if file.plane is None else file.plane @ np.linalg.inv(to_picture)
        )
        table = Table.laid_out(file, plane @ to_picture)
        if not 2 * CARD_LENGTH_MM < np.ptp(table.outline, axis=0).max() < WIDEST_TABLE_MM:
            raise BadInputError(f"{file.path}: its zones don't fit a table with cards of this size")
        return cls(plane, table, size)

    def as_file(self) -> TableFile:
        """With its plane, and with every corner pulled into the picture."""

        def pixels(polygon: Points) -> list[Point]:
            return [
                (x, y)
                for x, y in project(self.to_picture, polygon).clip(0, self.size).round().tolist()
            ]

        seats = [
            SeatEntry(name=s.name, area=pixels(s.area), nertz=pixels(s.nertz), partners=s.partners)
            for s in self.table.seats
        ]
        return TableFile(
            format=1,
            image_size=self.size,
            center=pixels(self.table.center),
            plane=self.to_table.tolist(),
            seats=seats,
        )

    def is_reframed_from(self, earlier: "View") -> bool:
        if self is earlier:
            return False
        corners = self.table.outline
        moved = project(self.to_table @ earlier.to_picture, corners) - corners
        return bool(np.linalg.norm(moved, axis=1).max() > NUDGE_MM)

    def righted(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Unmirrored, and of this view's size. A frame of another shape can't be used."""
        for frame in frames:
            if same_shape(frame.size, self.size):
                sized = (
                    frame if frame.size == self.size else Still(frame.t, frame.shrunk(self.size))
                )
                yield Flipped(sized) if self.mirrored else sized
