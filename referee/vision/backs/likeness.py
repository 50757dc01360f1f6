"""How alike the strips of two backs are, as the odds that they are of one deck."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.table.geometry import Image, Points, homography, project, rectangle
from referee.vision import model_io, networks
from referee.vision.model_io import STRIP_DEPTH, STRIP_PX, TELLING_AXES

STRIP = rectangle(0, 0, *STRIP_PX) - 0.5
STRIPS_AT_ONCE = 128


def cut_strip(picture: Image, rim: Points, over: Points | None = None) -> Image:
    """`rim` runs clockwise from the card's edge, and `over` is the edge of the next card."""
    to_picture = homography(STRIP, rim)
    extra = int(np.ceil(np.linalg.norm(rim[1] - rim[0]) / STRIP_PX[0]))
    shows = np.full(STRIP_PX[::-1], 255, np.uint8)
    if over is not None:
        ends = project(np.linalg.inv(to_picture), over).clip(-1000, 1000)
        (left, upper), (right, lower) = ends[ends[:, 0].argsort()]
        line = upper + (np.arange(STRIP_PX[0]) - left) * (lower - upper) / max(right - left, 1)
        shows[np.arange(STRIP_PX[1])[:, None] > line - 1] = 0
    return np.dstack([model_io.cut(picture, to_picture, STRIP_PX, extra), shows])


def rim_of(card: Points) -> Points:
    """The part of a card that is compared, from its corners, clockwise from the edge that shows."""
    return project(homography(rectangle(0, 0, 1, 1), card), rectangle(0, 0, 1, _share(card)))


def _share(card: Points) -> float:
    width, depth = np.linalg.norm(card[[1, 3]] - card[0], axis=1)
    return float(STRIP_DEPTH * width / depth)


def strips_of(back: Image) -> list[Image]:
    """One for each edge of a whole back that fills a picture."""
    corners = rectangle(0, 0, *back.shape[1::-1]) - 0.5
    padded = cv2.copyMakeBorder(back, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    return [cut_strip(padded, rim_of(np.roll(corners, turns, 0))) for turns in range(4)]


def looks_of(strips: Sequence[Image]) -> Points:
    """For each strip, a point; and last, the logarithm of how uncertain that is."""
    batches = (strips[n : n + STRIPS_AT_ONCE] for n in range(0, len(strips), STRIPS_AT_ONCE))
    looks = [networks.run("likeness", model_io.as_input(np.stack(batch))) for batch in batches]
    return np.vstack([np.empty((0, model_io.LIKENESS_AXES + 1)), *looks])


def unlikeness(ones: Points, others: Points) -> Points:
    """The squared distance of each pair of looks, in their variance."""
    apart = ((ones[:, None, :-1] - others[:, :-1]) ** 2).sum(2)
    return np.asarray(apart / _variances(ones, others))


def same_odds(ones: Points, others: Points) -> Points:
    """The logarithm of how much likelier each pair of looks is from one deck than from two."""
    spread = TELLING_AXES * np.log(_variances(ones, others))
    return np.asarray(-(unlikeness(ones, others) + spread) / 2)


def _variances(ones: Points, others: Points) -> Points:
    return np.asarray(np.exp(ones[:, -1:]) + np.exp(others[:, -1]))
