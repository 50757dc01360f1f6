"""Why a photo of rows of backs can't be counted, and what to do about it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.table.geometry import CARD_LENGTH_MM, Image, Points, project
from referee.vision.backs.edges import OpenEdge
from referee.vision.backs.rows import Rows
from referee.vision.scene.overhead import Grid, Overhead

NO_BACKS = (
    "no face-down cards can be made out. Slide them into rows, come close enough that the rows "
    "fill the photo, and hold still"
)
TOO_FAR = "the cards are too far away to count. Come closer, and take several photos if need be"
TOO_SLANTED = "the photo is taken from too low. Hold the camera more nearly above the cards"
BLURRED = "the photo is blurred. Add light, hold still, and tap the cards to focus"
CUT_OFF = "a row is cut off at the {} of the photo. Step back until the whole of it shows"

LEAST_CARD_PX = 60
MOST_SLANT = math.radians(55)
MOST_BLUR_MM = 1.5
REBLUR_MM = 1.0
PROFILE = Grid(-12, -8, (48, 33), 2.0)  # across the middle of an edge
RIM_MM = 3


def fault_of(picture: Image, overhead: Overhead, rows: Rows) -> str | None:
    if not rows.backs:
        return NO_BACKS
    middles = np.array([back.pose.point for back in rows.backs])
    if np.median([overhead.px_per_mm(at) for at in middles]) * CARD_LENGTH_MM < LEAST_CARD_PX:
        return TOO_FAR
    if side := _side_that_cuts(picture, overhead, rows):
        return CUT_OFF.format(side)
    steps = project(overhead.to_picture, middles.mean(0) + np.array([[0, 0], [1, 0], [0, 1]]))
    most, least = np.linalg.svd(steps[1:] - steps[0], compute_uv=False)
    if least / most < math.cos(MOST_SLANT):
        return TOO_SLANTED
    if blur_mm(picture, overhead, [back.edge for back in rows.backs]) > MOST_BLUR_MM:
        return BLURRED
    return None


def blur_mm(picture: Image, overhead: Overhead, edges: Sequence[OpenEdge]) -> float:
    """The sharper an edge is, the more of its slope it loses when it is blurred again."""
    losses = []
    for edge in edges:
        along = Overhead(np.linalg.inv(edge.pose.matrix) @ overhead.to_table)
        profile = along.flattened(picture, PROFILE).mean(1, dtype=np.float32)
        softer = cv2.GaussianBlur(profile, (1, 0), 0, sigmaY=REBLUR_MM * PROFILE.px_per_mm)
        sharp, soft = (np.abs(np.diff(p, axis=0)).sum(1).max() + 1e-3 for p in (profile, softer))
        losses.append(sharp / soft)
    return REBLUR_MM / math.sqrt(max(float(np.median(losses)) ** 2 - 1, 1e-3))


def _side_that_cuts(picture: Image, overhead: Overhead, rows: Rows) -> str | None:
    """A row runs on out of the photo if the card at either end of it is not seen to end."""
    ends: list[Points] = list(rows.unexplained)
    for back in rows.backs:
        if not back.under:
            ends.append(np.array([back.pose.point]) * 2 - back.edge.pose.point)
        ends.append(np.array([back.edge.pose.point, back.middle]))
    size = np.array(picture.shape[1::-1])
    for points in ends:
        rim = RIM_MM * overhead.px_per_mm(points[0])
        seen = project(overhead.to_picture, points)
        beyond = np.r_[rim - seen.min(0), seen.max(0) + rim - size]
        if beyond.max() > 0:
            return ("left", "top", "right", "bottom")[beyond.argmax()]
    return None
