"""Points, polygons and homographies. Arrays of points are (n, 2), x before y, y downward."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Points: TypeAlias = NDArray[Any]
Matrix: TypeAlias = NDArray[Any]
Image: TypeAlias = NDArray[Any]  # (height, width) or (height, width, channels), blue first
Point: TypeAlias = tuple[float, float]

CARD_LENGTH_MM = 88.0
POKER_WIDTH_MM = 63.0
BRIDGE_WIDTH_MM = 57.0
USUAL_WIDTH_MM = 60.0
INDEX_TO_MIDDLE_MM = (23.0, 32.0)  # right and down, on a card of the usual width


@dataclass(frozen=True)
class Pose:
    """Where something's middle lies, and its clockwise turn from upright in radians."""

    x: float
    y: float
    angle: float = 0.0

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def matrix(self) -> Matrix:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, -sin, self.x], [sin, cos, self.y], [0, 0, 1]])

    def moved(self, right: float, down: float, turn: float = 0.0) -> "Pose":
        """The pose reached by a step measured along this pose's own axes."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return Pose(
            self.x + cos * right - sin * down, self.y + sin * right + cos * down, self.angle + turn
        )

    def corners(self, width: float, length: float) -> Points:
        """A rectangle at this pose, clockwise from its top left."""
        return project(self.matrix, rectangle(-width / 2, -length / 2, width / 2, length / 2))


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)


def scaling(factor: float, x: float = 0.0, y: float = 0.0) -> Matrix:
    """Scale about the origin, then shift by (x, y)."""
    return np.array([[factor, 0, x], [0, factor, y], [0, 0, 1]], float)


def project(matrix: Matrix, points: ArrayLike) -> Points:
    """Map points, in an array of any leading shape, through a 3x3 homography."""
    mapped = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def homography(source: Points, target: Points) -> Matrix:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def area(polygon: Points) -> float:
    return cv2.contourArea(polygon.astype(np.float32))


def shared_area(one: Points, other: Points) -> float:
    """The area common to two convex polygons."""
    if (one.min(0) >= other.max(0)).any() or (other.min(0) >= one.max(0)).any():
        return 0.0
    return max(0.0, cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])


def overlap(one: Points, other: Points) -> float:
    """Intersection over union of two convex polygons."""
    shared = shared_area(one, other)
    return shared / max(area(one) + area(other) - shared, 1e-9)


def depth_inside(polygon: Points, point: ArrayLike) -> float:
    """The distance from a point to a polygon's outline: positive inside, negative outside."""
    x, y = np.asarray(point, float)
    return cv2.pointPolygonTest(polygon.astype(np.float32), (x, y), True)


def sides(quad: Points) -> tuple[float, float]:
    """A quadrilateral's mean width (first and third edge) and mean length (the other two)."""
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def upright(quad: Points) -> Points:
    """The same corners, starting along a short edge."""
    width, length = sides(quad)
    return quad if width <= length else np.roll(quad, -1, 0)


def pose_of(quad: Points) -> Pose:
    """The pose of the rectangle nearest to a clockwise quadrilateral."""
    across = quad[1] - quad[0] + quad[2] - quad[3]
    down = quad[3] - quad[0] + quad[2] - quad[1]
    x, y = quad.mean(0)
    return Pose(float(x), float(y), math.atan2(across[1] - down[0], across[0] + down[1]))


def grown(quad: Points, margin: float) -> Points:
    """The nearest rectangle, with this much more on every side."""
    return pose_of(quad).corners(*(np.array(sides(quad)) + 2 * margin))


def shrunk(picture: Image, size: tuple[int, int]) -> Image:
    """Averaged down by halves, which is several times faster than in one uneven step."""
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        half = picture.shape[1] // 2, picture.shape[0] // 2
        picture = cv2.resize(picture, half, interpolation=cv2.INTER_LINEAR)
    method = cv2.INTER_AREA if picture.shape[1] > size[0] else cv2.INTER_LINEAR
    return cv2.resize(picture, size, interpolation=method)
