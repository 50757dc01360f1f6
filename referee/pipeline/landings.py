"""The cards that land in a video, seen as a table is, with the whole picture for its center."""

import math
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.pipeline.watch import observe
from referee.table.faces import Lettering
from referee.table.geometry import Points, project, rectangle, scaling, sides
from referee.table.observations import FoundArm, FoundCard
from referee.table.plane import fit_plane
from referee.table.zones import Table
from referee.tracking.landings import Landing, LandingWatch
from referee.vision.cards.any_photo import find_cards
from referee.vision.scene.view import View

SEARCH_EVERY_S = 0.5
ENOUGH_FACES = 6  # in different places
SEARCH_FOR_S = 30.0  # after the first of them
WIDEST_MM = 3000


def view_of(frames: Iterable[Frame]) -> View | None:
    """The plane that the first cards lie on. None if no card ever shows."""
    found: list[FoundCard] = []
    due, until, size = -math.inf, math.inf, (0, 0)
    for frame in frames:
        if frame.t < due:
            continue
        due, size = frame.t + SEARCH_EVERY_S, frame.size
        cards = [card for card in find_cards(frame.picture) if card.top and card.confidence > 0.8]
        found += [card for card in cards if not any(_same_place(card, old) for old in found)]
        count = sum(not card.face_down for card in found)
        until = min(until, frame.t + SEARCH_FOR_S) if count else until
        if frame.t > until or count >= ENOUGH_FACES:
            break
    faces = [card for card in found if not card.face_down]
    if not (outlines := [card.corners for card in faces or found]):
        return None
    plane = fit_plane(outlines, size)
    return View(plane, Table(_in_view(plane, size, np.mean(outlines, (0, 1))), ()), size)


def find_landings(frames: Iterable[Frame], view: View, lettering: Lettering) -> list[Landing]:
    """Each landing's side is an edge of the picture."""
    watch = LandingWatch(lettering)
    for seen in observe(frames, view, []):
        arms = (replace(arm, player=_edge(arm, seen.view)) for arm in seen.observation.arms)
        watch.see(replace(seen.observation, arms=tuple(arms)))
    return watch.landings()


def _same_place(one: FoundCard, other: FoundCard) -> bool:
    near = math.dist(one.middle, other.middle) < sides(one.corners)[0] / 4
    return near and one.face_down == other.face_down


def _in_view(plane: Points, size: tuple[int, int], cards_at: Points) -> Points:
    """A slanted picture may reach to the horizon, so it is cut off some way from the cards."""
    picture = rectangle(0, 0, *size)
    while True:
        depths = (picture @ plane[2, :2] + plane[2, 2]) / (cards_at @ plane[2, :2] + plane[2, 2])
        outline = project(plane, picture)
        if depths.min() > 0.3 and max(cv2.boundingRect(outline.astype(np.float32))[2:]) < WIDEST_MM:
            return outline
        picture = project(scaling(0.9, *0.1 * cards_at), picture)


def _edge(arm: FoundArm, view: View) -> str | None:
    """Where the line from the hand toward its shoulder leaves the picture."""
    if arm.root is None:
        return None
    step = np.subtract(arm.root, arm.tip) / 100
    (x, y), (right, down) = project(view.to_picture, np.array([arm.tip, arm.tip + step]))
    right, down = right - x, down - y
    ways = {
        "left": (x, -right),
        "right": (view.size[0] - x, right),
        "top": (y, -down),
        "bottom": (view.size[1] - y, down),
    }
    steps = {edge: gap / pace for edge, (gap, pace) in ways.items() if pace > 0}
    return min(steps, key=steps.__getitem__, default=None)
