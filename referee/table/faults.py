"""Zones that can't be right, in plain words."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.table.geometry import Image, Points, depth_inside
from referee.table.zones import Table

RASTER_MM = 5
MOST_SHARED = 0.25  # of a layout's zone: hand-drawn zones may well touch
LAYOUT_CARDS = 3  # fewer may be a pile in hand, or a stray


def zone_faults(table: Table, faces: Sequence[Points]) -> list[str]:
    """`faces` are the middles of the face-up cards of a deal."""
    zones = {"The center": table.center}
    for seat in table.seats:
        zones |= {f"{seat.name}'s layout": seat.area, f"{seat.name}'s Nertz zone": seat.nertz}
    faults = [
        f"{name} crosses itself. Drag its corners apart."
        for name, zone in zones.items()
        if _crosses_itself(zone)
    ]
    center = _cells(table, table.center)
    if covered := [
        seat.name
        for seat in table.seats
        if center[_cells(table, seat.area)].mean() > MOST_SHARED
        or depth_inside(table.center, seat.nertz.mean(0)) > 0
    ]:
        faults.append(
            f"The center lies on the layout of {', '.join(covered)}. Drag it off, or shrink it."
        )
    strays = sum(all(depth_inside(zone, face) < 0 for zone in zones.values()) for face in faces)
    if strays >= LAYOUT_CARDS:
        faults.append(
            f"{strays} face-up cards lie in nobody's layout. "
            "Add their player, or drag a seat's zone over them."
        )
    return faults


def _crosses_itself(polygon: Points) -> bool:
    starts, edges = polygon, np.roll(polygon, -1, 0) - polygon

    def sides(points: Points) -> Points:
        """For each edge, on which side of its line each point lies."""
        offsets = points[None] - starts[:, None]
        return np.asarray(edges[:, :1] * offsets[..., 1] - edges[:, 1:] * offsets[..., 0])

    straddles = sides(starts) * sides(np.roll(polygon, -1, 0)) < -1e-6
    return bool((straddles & straddles.T).any())


def _cells(table: Table, polygon: Points) -> Image:
    """Zones need not be convex, so they are compared on a grid."""
    low, span = table.outline.min(0), np.ptp(table.outline, axis=0)
    cell = max(RASTER_MM, span.max() / 1000)
    mask = np.zeros((span[::-1] / cell + 2).astype(int), np.uint8)
    cv2.fillPoly(mask, [((polygon - low) / cell).round().astype(np.int32)], (1,))
    return mask.view(bool)
