"""A table file from a picture of the dealt layouts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.capture.frames import Flipped, Frame
from referee.errors import BadInputError
from referee.pipeline.setup import Sample
from referee.table.geometry import Points, Pose, pose_of, project, rectangle, sides
from referee.table.layouts import Dealt
from referee.table.plane import fit_plane
from referee.table.table_file import TableFile
from referee.table.zones import Seat, Table
from referee.table.zoning import propose
from referee.vision.scene.view import View

DEAL_EVERY_S = 1.5
DEALT_WITHIN_S = 120.0
NO_LAYOUTS = "no dealt layouts show: each is a Nertz pile and a row of three to six face-up cards"

Look = Callable[[Frame], Sample]


@dataclass(frozen=True)
class Proposal:
    table: TableFile  # of the picture put right, if it is mirrored
    mirrored: bool
    dealt: bool  # the zones come from layouts; otherwise they are only somewhere to start from


def propose_table(frame: Frame, seats: int = 0, look: Look = Sample.of) -> Proposal | None:
    """With fewer layouts in view than `seats`, the other seats are spaced round the picture."""
    sample = look(frame)
    if not sample.outlines:
        return None
    plane = fit_plane(sample.outlines, frame.size)
    corners = rectangle(0, 0, *frame.size)
    if (corners @ plane[2, :2] + plane[2, 2] <= 0).any():  # the horizon is in the picture
        return None
    in_view = project(plane, corners)
    faces = zip((project(plane, face) for face in sample.faces), sample.rims, strict=True)
    table = propose([Dealt(pose_of(face), sum(sides(face)), rim) for face, rim in faces], in_view)
    dealt = table is not None and len(table.seats) >= seats
    if not dealt and not seats:
        return None
    spare = _spaced(in_view, seats) if table is None or not dealt else table
    found = table.seats if table else ()
    filled = Table(table.center if table else spare.center, found + spare.seats[len(found) :])
    return Proposal(View(plane, filled, frame.size).as_file(), sample.mirrored, dealt)


def calibrate(
    frames: Iterable[Frame], source: object, look: Look = Sample.of
) -> tuple[Proposal, Frame]:
    """From the first deal in a video: once another look finds no more seats, they are all there."""
    best, due, seats = None, 0.0, 0
    for frame in frames:
        if frame.t < due:
            continue
        due, proposal = frame.t + DEAL_EVERY_S, propose_table(frame, look=look)
        if proposal and len(proposal.table.seats) > seats:
            seats = len(proposal.table.seats)
            best = proposal, Flipped(frame) if proposal.mirrored else frame
        elif seats > 1 or frame.t > DEALT_WITHIN_S:
            break
    if best is None:
        raise BadInputError(f"{source}: {NO_LAYOUTS}")
    return best


def named(table: TableFile, names: Sequence[str], backs: Mapping[str, str]) -> TableFile:
    if len(names) != len(table.seats):
        raise BadInputError(f"{len(table.seats)} seats were found, but {len(names)} names given")
    seats = [
        seat.model_copy(update={"name": name, "back": backs.get(name)})
        for seat, name in zip(table.seats, names, strict=True)
    ]
    return table.model_copy(update={"seats": seats})


def _spaced(in_view: Points, count: int) -> Table:
    middle, half = in_view.mean(0), np.ptp(in_view, axis=0) / 2
    seats = []
    for index in range(count):
        turn = 2 * np.pi * index / count
        x, y = middle + 0.5 * half * (-np.sin(turn), np.cos(turn))
        frame = Pose(x, y, turn).matrix
        area, nertz = rectangle(-250, 0, 250, 0.4 * half.min()), rectangle(-250, 0, -130, 130)
        seats.append(Seat(f"Seat {index + 1}", project(frame, area), project(frame, nertz)))
    return Table(middle + 0.45 * rectangle(*-half, *half), tuple(seats))
