"""A trial's film as observations, by the steps of `referee calibrate` and then `referee watch`."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from referee.capture.video import Video
from referee.errors import BadInputError
from referee.lab.evaluation.trials import Trial
from referee.lab.simulation.venue import SEAT_MM, Venue
from referee.pipeline.calibrate import calibrate
from referee.pipeline.setup import required_view
from referee.pipeline.watch import observe
from referee.table.geometry import Points, depth_inside, project
from referee.table.observations import Observation
from referee.vision.backs.enrolment import enrol
from referee.vision.scene.view import View


@dataclass(frozen=True, eq=False)
class Watched:
    view: View  # with the zones that the referee proposed
    observations: tuple[Observation, ...]


def watch_film(trial: Trial, film: Path) -> Watched | None:
    """None if the referee finds no table. It is told what a user tells it: names and backs."""
    video, venue = Video(film), trial.production.evening.timeline.venue
    try:
        proposal, _ = calibrate(video.frames(), film)
        view = _with_names(required_view(proposal.table, video), venue)
    except BadInputError:
        return None
    decks = dict(zip(venue.players, trial.production.decks(), strict=True))
    seated = [name for name in view.table.players if name in decks]
    backs = [enrol(name, decks[name].enrolment_picture()) for name in seated]
    return Watched(view, tuple(seen.observation for seen in observe(video.frames(), view, backs)))


def as_viewed(place: ArrayLike, venue: Venue, view: View) -> Points:
    """A true place on the table, in the referee's own millimetres."""
    x, y = venue.pixels(place)
    return project(view.to_table, (view.size[0] - 1 - x if view.mirrored else x, y))


def _with_names(view: View, venue: Venue) -> View:
    """Each seat gets the name of whoever sits there. One where nobody does keeps its number."""
    seats = list(view.table.seats)
    for name, pose in zip(venue.players, venue.seats, strict=True):
        middle = as_viewed(pose.moved(0, SEAT_MM[1] / 4).point, venue, view)
        depths = [depth_inside(s.area, middle) * (s.name not in venue.players) for s in seats]
        if max(depths) > 0:
            index = int(np.argmax(depths))
            seats[index] = replace(seats[index], name=name)
    return replace(view, table=replace(view.table, seats=tuple(seats)))
