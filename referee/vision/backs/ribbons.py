"""A row's course through a picture, and the row straightened along it into a ribbon."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d, label
from scipy.special import expit, softmax

from referee.table.geometry import Image, Matrix, Points, project
from referee.vision import model_io, networks
from referee.vision.model_io import (
    COURSE_TRIM,
    PAD_GRAY,
    RIBBON_CELL,
    RIBBON_PX,
    RIBBON_PX_A_WIDTH,
    RIBBON_STRIDE,
    ROW_PX,
    SHAPE_PX,
    Shown,
)

MARGIN = 0.8  # widths
SMOOTHING = 0.5  # widths
MOSTLY = 0.7
VIEWS = ((1, 1, -1.5), (-1, -1, 1.5), (1, -1, 0.5), (-1, 1, -0.5))  # two flips, and a lean in px


@dataclass(frozen=True, eq=False)
class Course:
    """Points along the middle of a row, each with its rung, which reaches across to one flank.

    Rungs lie along the cards' edges, and point down when the course runs to the right.
    Lengths along a row are measured in its own width, so no plane or scale need be known.
    """

    middles: Points
    rungs: Points

    @cached_property
    def widths_px(self) -> Points:
        return np.asarray(2 * np.linalg.norm(self.rungs, axis=1))

    @cached_property
    def along(self) -> Points:
        """How far each point is from the first, in widths."""
        steps = np.linalg.norm(np.diff(self.middles, axis=0), axis=1) / self.widths_px[1:]
        return np.asarray(np.r_[0, np.cumsum(steps)])

    def at(self, along: Points) -> "Course":
        """Beyond its ends, it goes straight on."""
        middles, rungs = (
            np.stack([np.interp(along, self.along, axis) for axis in points.T], 1)
            for points in (self.middles, self.rungs)
        )
        beyond = along - np.clip(along, 0, self.along[-1])
        return Course(middles + 2 * beyond[:, None] * onward(rungs), rungs)

    def reversed(self) -> "Course":
        return Course(self.middles[::-1], -self.rungs[::-1])

    def mapped(self, matrix: Matrix) -> "Course":
        upper, lower = (project(matrix, self.middles + way * self.rungs) for way in (-1, 1))
        return Course((upper + lower) / 2, (lower - upper) / 2)


def onward(rungs: Points) -> Points:
    """The way that a course runs, square to its rungs and as long as they are."""
    return np.asarray(rungs[..., ::-1] * (1, -1))


def straightened(picture: Image, columns: Course, zoom: int = 1) -> Image:
    """Warping only samples, so a large row is cut at a larger size and then averaged."""
    width_px, length = float(np.median(columns.widths_px)), len(columns.middles)
    finer = max(zoom, round(width_px / RIBBON_PX_A_WIDTH)), max(zoom, math.ceil(width_px / ROW_PX))
    flanks = np.array([columns.middles + way * columns.rungs for way in (-1, 1)], np.float32)
    upper, lower = cv2.resize(flanks, (length * finer[0], 2))
    down = (np.arange(RIBBON_PX * finer[1], dtype=np.float32) + 0.5) / finer[1]
    places = upper + (lower - upper) * ((down - RIBBON_PX / 2) / ROW_PX + 0.5)[:, None, None]
    large = cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderValue=PAD_GRAY)
    return cv2.resize(large, (zoom * length, zoom * RIBBON_PX), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class Ribbon:
    columns: Course  # a point for each column of the picture
    picture: Image

    @classmethod
    def cut(cls, picture: Image, columns: Course) -> "Ribbon":
        return cls(columns, straightened(picture, columns))

    @classmethod
    def along(cls, picture: Image, course: Course) -> "Ribbon":
        """With enough beyond each end to show that the row has ended."""
        widths = course.along[-1] + 2 * MARGIN
        length = RIBBON_STRIDE * math.ceil(widths * RIBBON_PX_A_WIDTH / RIBBON_STRIDE)
        return cls.cut(picture, course.at(np.arange(length) / RIBBON_PX_A_WIDTH - MARGIN))

    def read(self, right: int = 1, down: int = 1) -> Points:
        """The ribbon reader's answer for each cell. It sees the ribbon flipped where told -1."""
        flipped = model_io.as_input(self.picture[None, ::down, ::right])
        cells = networks.run("ribbon", flipped)[0].T[::right].astype(float)
        cells[:, [model_io.EDGE_OFFSET, model_io.EDGE_OPENS]] *= right
        shapes = cells[:, model_io.EDGE_SHAPE]
        shapes[:] = np.c_[shapes[:, 0] * right * down, shapes[:, 1:][:, ::down] * down]
        return np.asarray(cells)

    def read_closely(self, picture: Image) -> Points:
        """The mean of four readings, each flipped and slanted differently.

        A hairline shows or fades with how it falls on the pixels, so each is cut anew.
        """
        middles, rungs = self.columns.middles, self.columns.rungs
        readings = []
        for right, down, lean_px in VIEWS:
            slanted = rungs + onward(rungs) * 2 * lean_px / RIBBON_PX_A_WIDTH
            readings.append(Ribbon.cut(picture, Course(middles, slanted)).read(right, down))
        return np.asarray(np.mean(readings, 0))

    def own_cells(self, cells: Points) -> Points:
        """The numbers of those that show the cards which this ribbon was cut for."""
        on_table = softmax(cells[:, model_io.SHOWN], 1)[:, Shown.TABLE] > MOSTLY
        runs, _ = label(~on_table)
        margin = round((MARGIN + COURSE_TRIM / 2) * RIBBON_PX_A_WIDTH / RIBBON_CELL)
        return np.flatnonzero(np.isin(runs, runs[margin:-margin]) & ~on_table)

    def truer_course(self, cells: Points, own: Points) -> Course:
        """Along the edges of its `own` cards."""
        own = np.arange(own[0], own[-1] + 1)
        weights = np.zeros((len(cells), 1))
        near = np.arange(max(own[0] - 2, 0), min(own[-1] + 3, len(cells)))
        weights[near, 0] = expit(cells[near, model_io.EDGE]) ** 2
        shapes, total = (
            gaussian_filter1d(each, SMOOTHING * RIBBON_PX_A_WIDTH / RIBBON_CELL, 0)
            for each in (weights * cells[:, model_io.EDGE_SHAPE], weights)
        )
        own = np.r_[own[:-1:4], own[-1]]
        edges = edges_at(own * RIBBON_CELL + 0.5, (shapes / (total + 0.001))[own])
        upper, lower = np.moveaxis(self.to_picture(edges), 1, 0)
        return Course((upper + lower) / 2, (lower - upper) / 2)

    def to_picture(self, points: Points) -> Points:
        """From places in the ribbon, in an array of any leading shape."""
        x, y = np.moveaxis(np.asarray(points, float), -1, 0)
        places = np.arange(len(self.columns.middles))
        middles, rungs = (
            np.stack([np.interp(x, places, axis) for axis in each.T], -1)
            for each in (self.columns.middles, self.columns.rungs)
        )
        return np.asarray(middles + rungs * ((y - (RIBBON_PX - 1) / 2) / (ROW_PX / 2))[..., None])


def edges_at(columns: Points, shapes: Points) -> Points:
    """The upper and the lower end of the edges that cross a ribbon there."""
    lean, upper, lower = shapes.clip(-3, 3).T * SHAPE_PX
    top = (RIBBON_PX - 1 - ROW_PX) / 2
    return np.stack(
        [np.c_[columns - lean, top + upper], np.c_[columns + lean, top + ROW_PX + lower]], 1
    )


def ribbons_along(picture: Image, courses: Sequence[Course]) -> Iterator[tuple[Course, Ribbon]]:
    """Each course put right by two readings. One whose cards are a clearer row's is dropped."""
    readings = []
    for course in courses:
        cells = (ribbon := Ribbon.along(picture, course)).read()
        if len(own := ribbon.own_cells(cells)) > 2:
            readings.append(((expit(cells[own, model_io.EDGE]) ** 4).sum(), ribbon, cells, own))
    taken = np.empty((0, 3))
    for _, ribbon, cells, own in sorted(readings, key=lambda reading: -reading[0]):
        columns = own[::4] * RIBBON_CELL
        middles, reach = ribbon.columns.middles[columns], ribbon.columns.widths_px[columns] / 2
        apart = np.linalg.norm(middles[:, None] - taken[:, :2], axis=2)
        if (apart < taken[:, 2]).any(1).mean() < MOSTLY:
            taken = np.r_[taken, np.c_[middles, reach]]
            truer = _put_right(picture, ribbon.truer_course(cells, own))
            yield truer, Ribbon.along(picture, truer)


def _put_right(picture: Image, course: Course) -> Course:
    """One reading corrects only part of a crooked course, and a skewed pattern looks like edges."""
    cells = (ribbon := Ribbon.along(picture, course)).read()
    own = ribbon.own_cells(cells)
    return ribbon.truer_course(cells, own) if len(own) > 2 else course
