"""How the referee's idea of a simulated table lies on the true one."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from referee.lab.simulation.venue import SEAT_MM, Venue
from referee.table.geometry import Matrix, Points, depth_inside, project
from referee.table.observations import Observation
from referee.vision.scene.view import View


@dataclass(frozen=True, eq=False)
class Vantage:
    view: View  # with the zones that the referee proposed
    venue: Venue
    to_table: Matrix  # from the film's own pixels to the referee's millimetres

    @classmethod
    def named(cls, view: View, venue: Venue, from_film: Matrix) -> "Vantage":
        """Each seat gets the name of whoever sits there. One where nobody does keeps its number."""
        flip = [[-1, 0, view.size[0] - 1], [0, 1, 0], [0, 0, 1]] if view.mirrored else np.eye(3)
        found, seats = cls(view, venue, view.to_table @ flip @ from_film), list(view.table.seats)
        for true, pose in zip(venue.table.seats, venue.seats, strict=True):
            middle = found.viewed(pose.moved(0, SEAT_MM[1] / 4).point)
            depths = [depth_inside(s.area, middle) * (s.name not in venue.players) for s in seats]
            if max(depths) > 0:
                index = int(np.argmax(depths))
                seats[index] = replace(seats[index], name=true.name, partners=true.partners)
        return replace(found, view=replace(view, table=replace(view.table, seats=tuple(seats))))

    def viewed(self, places: ArrayLike) -> Points:
        """True places on the table, in the referee's own millimetres."""
        return project(self.to_table, self.venue.pixels(places))


@dataclass(frozen=True, eq=False)
class Watched:
    vantage: Vantage
    observations: tuple[Observation, ...]
    reel: tuple[bytes | None, ...] = ()  # a picture for each of them, if they come from a film
