"""How well the table could be seen, whoever was in the way. Places are table millimetres."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from referee.table.geometry import Point

GAP_S = 0.7  # long enough for a whole play to go unseen


@dataclass(frozen=True)
class Freeze:
    """The picture stuck, while frames kept coming."""

    since: float
    until: float | None = None  # None while it lasts. It may yet prove to be people keeping still


@dataclass(frozen=True)
class PlaceSight:
    card_px: int  # the length of a card there, or 0 if the place is out of the picture
    glare: float  # the share of it that is burnt out


@dataclass(frozen=True, eq=False)
class Places:
    """Cell by cell. One object serves many frames."""

    origin: Point  # the middle of the first cell
    cell_mm: float
    card_px: NDArray[np.uint16]
    glare: NDArray[np.float16]

    def at(self, point: Point) -> PlaceSight:
        """Beyond the cells, it is as in the nearest."""
        cell = np.rint(np.subtract(point, self.origin)[::-1] / self.cell_mm).astype(int)
        row, column = cell.clip(0, np.subtract(self.card_px.shape, 1))
        return PlaceSight(int(self.card_px[row, column]), float(self.glare[row, column]))


@dataclass(frozen=True)
class Sight:
    places: Places | None = None
    rate: float | None = None  # new pictures a second. None until enough has moved
    sharpness: float = 1.0  # against a moment ago; less while a lens hunts for its focus
    freeze: Freeze | None = None
    adrift: bool = False  # the camera has moved, and the table could not be found again
