"""Where rows of cards run in a picture. The tracer's cells vote, and a walk joins their votes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import map_coordinates
from scipy.special import expit

from referee.table.geometry import CARD_LENGTH_MM, Image, Matrix, Points, project, scaling, shrunk
from referee.vision import model_io, networks
from referee.vision.backs.ribbons import Course
from referee.vision.model_io import COURSE_TRIM, PAD_GRAY, TRACE_CARD_PX, TRACE_CELL, TRACE_STRIDE
from referee.vision.scene.overhead import Grid, Overhead

FIRST_LOOKS_PX = (320, 800)  # a photo's longer side, which between them suit cards of most sizes
LARGEST_LOOK_PX = 1920
LEAST_VOTE, SEED_VOTE = 0.05, 0.2  # low, since the ribbon reader has the last word
# In widths of the row.
WALK_STRIDE = 0.25
LONGEST_GAP = 1.0
BESIDE = 0.22  # a vote further to the side is another row's
CLAIMED = 0.4
MOST_TURN = math.radians(30)  # of the cards' edges, in one stride


@dataclass(frozen=True, eq=False)
class Tracing:
    courses: list[Course]  # each from one end of its row to the other
    answer: Image  # the tracer's: by channel, row and column
    to_picture: Matrix  # from the cells
    slant: float  # radians from straight above

    def along(self, points: Points) -> Points:
        """The tracer's answer at places in the picture."""
        x, y = project(np.linalg.inv(self.to_picture), points).T
        return np.transpose(
            [map_coordinates(of, (y, x), order=1, mode="nearest") for of in self.answer]
        )

    def backs_at(self, points: Points) -> Points:
        """The chance that a back shows at each."""
        return np.asarray(expit(self.along(points)[:, model_io.BACKS]))


@dataclass(frozen=True, eq=False)
class _Votes:
    """The cells that lie on some course. Places are x + iy, in the pixels of `to_picture`."""

    answer: Image
    to_picture: Matrix
    cells: Points  # the tracer's answer for each
    places: Points

    @classmethod
    def of(cls, small: Image, to_picture: Matrix) -> "_Votes":
        below, right = (-side % TRACE_STRIDE for side in small.shape[:2])
        padded = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_CONSTANT, value=PAD_GRAY)
        answer = networks.run("tracer", model_io.as_input(padded[None]))[0].transpose(1, 2, 0)
        rows, columns = np.nonzero(expit(answer[..., model_io.ON_COURSE]) > LEAST_VOTE)
        cells = answer[rows, columns].astype(float)
        places = (np.c_[columns, rows] + 0.5 + cells[:, model_io.COURSE_OFFSET]) * TRACE_CELL - 0.5
        return cls(answer, to_picture, cells, places @ (1, 1j))

    @property
    def strengths(self) -> Points:
        return np.asarray(expit(self.cells[:, model_io.ON_COURSE]))

    @property
    def weights(self) -> Points:
        """In cards' areas, so that looks at different sizes compare. Backs count for most."""
        backs = 0.1 + expit(self.cells[:, model_io.BACKS])
        return np.asarray(
            self.strengths**4 * backs * np.exp(-2 * self.cells[:, model_io.COURSE_CARD])
        )

    def usual(self, channel: int) -> float:
        if not len(self.cells):
            return 1.0
        logs = self.cells[:, channel]
        return math.exp(np.quantile(logs, 0.5, weights=self.weights, method="inverted_cdf"))

    @property
    def card_px(self) -> float:
        zoom = math.sqrt(abs(np.linalg.det(self.to_picture[:2, :2])))
        return self.usual(model_io.COURSE_CARD) * TRACE_CARD_PX * zoom


def trace_photo(picture: Image) -> Tracing:
    """Nothing is known of its scale, so the first looks only measure the cards."""
    side = max(picture.shape[:2])
    large = _resized(picture, min(side, LARGEST_LOOK_PX))

    def look(side_px: float) -> _Votes:
        small = _resized(large, min(side_px, LARGEST_LOOK_PX))
        zoom = np.divide(picture.shape[1::-1], small.shape[1::-1])
        return _Votes.of(small, scaling(1, -0.5, -0.5) @ np.diag([*zoom, 1]) @ scaling(1, 0.5, 0.5))

    first = max(map(look, FIRST_LOOKS_PX), key=lambda votes: float(votes.weights.sum()))
    return _traced(look(side * TRACE_CARD_PX / first.card_px if len(first.cells) else side))


def trace_table(picture: Image, overhead: Overhead, region: Points) -> Tracing:
    grid = Grid.around(region, CARD_LENGTH_MM / 2, TRACE_CARD_PX / CARD_LENGTH_MM, TRACE_STRIDE)
    return _traced(
        _Votes.of(overhead.flattened(picture, grid), overhead.to_picture @ grid.to_table)
    )


def _resized(picture: Image, side_px: float) -> Image:
    zoom = side_px / max(picture.shape[:2])
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    return shrunk(picture, (width, height))


def _traced(votes: _Votes) -> Tracing:
    return Tracing(
        [course.mapped(votes.to_picture) for course in _Walk(votes).courses()],
        votes.answer.transpose(2, 0, 1),
        votes.to_picture @ scaling(TRACE_CELL, *[(TRACE_CELL - 1) / 2] * 2),
        math.acos(min(1.0, 1 / votes.usual(model_io.COURSE_SLANT))),
    )


class _Walk:
    """From the strongest vote that is left, a stride at a time both ways."""

    def __init__(self, votes: _Votes) -> None:
        self._places, self._strengths = votes.places, votes.strengths
        self._doubled = votes.cells[:, model_io.COURSE_RUNG] @ (1, 1j)
        self._widths = np.exp(votes.cells[:, model_io.COURSE_WIDTH]) * TRACE_CARD_PX
        self._free = np.ones(len(self._places), bool)

    def courses(self) -> Iterator[Course]:
        for seed in np.argsort(-self._strengths * np.abs(self._doubled)):
            if self._free[seed] and self._strengths[seed] > SEED_VOTE:
                apart = np.abs(self._places - self._places[seed]) / self._widths[seed]
                place, rung = self._mean(self._free & (apart < WALK_STRIDE / 2))
                back = [(at, -its) for at, its in self._onward(place, -rung)]
                steps = [*back[::-1], (place, rung), *self._onward(place, rung)]
                course = _course(*np.transpose(steps))
                self._claim(course)
                self._free[seed] = False
                yield course

    def _mean(self, which: Points, last: complex | None = None) -> tuple[complex, complex]:
        """A place and its rung. As far as the tracer is in two minds, that stays as the `last`."""
        place, doubled, width = (
            np.average(values[which], weights=self._strengths[which])
            for values in (self._places, self._doubled, self._widths)
        )
        if last:
            trust = min(1.0, abs(doubled)) ** 2
            doubled = trust * np.sign(doubled) + (1 - trust) * np.sign(last) ** 2
            width = trust * width + (1 - trust) * 2 * abs(last)
        rung = np.exp(0.5j * np.angle(doubled)) * width / 2
        return complex(place), complex(rung if (rung / (last or 1j)).real > 0 else -rung)

    def _onward(self, place: complex, rung: complex) -> Iterator[tuple[complex, complex]]:
        heading, passed = -1j * rung / abs(rung), ~self._free
        while True:
            seen = (self._places - place) / heading / (2 * abs(rung))
            in_line = np.abs(seen.imag) < BESIDE * (1 + seen.real)
            alike = np.abs(np.angle(self._doubled / rung**2)) < 2 * MOST_TURN
            ahead = ~passed & in_line & alike & (seen.real > 0.02) & (seen.real < LONGEST_GAP)
            if not ahead.any():
                return
            ahead &= seen.real < seen.real[ahead].min() + WALK_STRIDE
            passed |= ahead
            last, (place, rung) = place, self._mean(ahead, rung)
            # Seen at a slant, or slid askew, a row does not run square to its cards' edges.
            heading = heading + (place - last) / abs(rung) - 0.5j * rung / abs(rung)
            heading /= abs(heading)
            yield place, rung

    def _claim(self, course: Course) -> None:
        ends = course.along[-1] / 2
        inner = course.at(
            np.linspace(
                min(COURSE_TRIM, ends), max(2 * ends - COURSE_TRIM, ends), 2 + int(20 * ends)
            )
        )
        apart = np.abs(self._places[:, None] - inner.middles @ (1, 1j)) / inner.widths_px
        self._free &= apart.min(1) > CLAIMED


def _course(places: Points, rungs: Points) -> Course:
    """Smoothed, and lengthened to the ends of its row."""
    headings = -1j * rungs[[0, -1]]
    if len(places) > 3:
        headings = headings + (places[[3, -1]] - places[[0, -4]])
    before, after = 2 * COURSE_TRIM * np.abs(rungs[[0, -1]]) * headings / np.abs(headings)
    places = np.r_[places[0] - before, places, places[-1] + after]
    rungs = np.r_[rungs[0], rungs, rungs[-1]]
    for line in (places, rungs):
        line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    return Course(np.c_[places.real, places.imag], np.c_[rungs.real, rungs.imag])
