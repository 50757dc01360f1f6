"""The tracer: a small network that finds the courses of rows, with its tiles and its loss."""

import math
from collections.abc import Callable

import cv2
import numpy as np
import torch
from scipy.spatial import KDTree
from torch import nn
from torch.nn import functional

from referee.capture.photos import picture_of
from referee.lab.simulation.art.ink import Rng
from referee.lab.training.blocks import Residual, conv, in_ratios
from referee.lab.training.row_scenes import NO_DECK, SPOILT_CELL, RowScene, relit
from referee.lab.training.task import Task
from referee.table.geometry import CARD_LENGTH_MM, Image, Matrix, Points, Pose, project, scaling
from referee.vision import model_io
from referee.vision.model_io import COURSE_TRIM, PAD_GRAY, TRACE_CARD_PX, TRACE_CELL

TRACE_TILE_PX = 256
TRACE_CELLS = TRACE_TILE_PX // TRACE_CELL
TRACER_TILES = 8
VOTING = 0.36  # cells within this many widths of a course learn where it runs


class Tracer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 64, 2))
        self.coarse = nn.Sequential(
            conv(64, 96, 2),
            *(Residual(96, dilation) for dilation in (1, 2, 3, 1)),
            nn.Conv2d(96, 4 * 64, 1),
        )
        self.head = nn.Sequential(Residual(64), nn.Conv2d(64, model_io.TRACER_OUTPUTS, 1))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(in_ratios(pictures))
        answer: torch.Tensor = self.head(fine + functional.pixel_shuffle(self.coarse(fine), 2))
        return answer


class TracerTask(Task[RowScene]):
    name = "tracer"
    example_shape = (1, 3, TRACE_TILE_PX, TRACE_TILE_PX)
    free_axes = (2, 3)
    network = Tracer

    def losses(self, rng: Rng, deal: Callable[[], RowScene]) -> torch.Tensor:
        tiles, labels = zip(*(cut_tile(rng, deal()) for _ in range(TRACER_TILES)), strict=True)
        answer = self.model(torch.from_numpy(model_io.as_input(np.stack(tiles)))).float()
        said = answer.permute(0, 2, 3, 1).flatten(0, 2)
        true = torch.from_numpy(np.concatenate(labels))
        masks, off = [model_io.ON_COURSE, model_io.BACKS], (said - true[:, :-1]).abs()
        crossed = functional.binary_cross_entropy_with_logits(
            said[:, masks], true[:, masks], reduction="none"
        ).mean(0)
        weights = true[:, -1] / (true[:, -1].sum() + 50)
        errors = (
            0.7 * off[:, model_io.COURSE_OFFSET].sum(1),
            1.2 * off[:, model_io.COURSE_RUNG].sum(1),
            3 * off[:, model_io.COURSE_WIDTH],
            off[:, [model_io.COURSE_CARD, model_io.COURSE_SLANT]].sum(1),
        )
        return torch.stack([8 * crossed[0], 4 * crossed[1], *(weights @ e for e in errors)])


def cut_tile(rng: Rng, scene: RowScene) -> tuple[Image, Image]:
    """The picture; and for each cell, the answer and then whether it is near a course."""
    picture = scene.picture()
    size = np.array(picture.shape[1::-1])
    # A photo gets a first look before anything is known of its scale.
    card_px = TRACE_CARD_PX * math.exp(
        rng.normal(0, 0.15) if rng.random() < 0.6 else rng.uniform(-0.9, 0.9)
    )
    zoom = min(1.4, card_px / _scale_at(scene.view, np.zeros((1, 2)))[0][0])
    size = (size * zoom).round().astype(int)
    picture = cv2.resize(
        picture,
        size.tolist(),
        interpolation=cv2.INTER_AREA if rng.random() < 0.4 else cv2.INTER_LINEAR,
    )
    x, y = size / 2 + rng.uniform(-1, 1, 2) * np.maximum(size / 2 - 0.45 * TRACE_TILE_PX, 12)
    turn = rng.integers(4) * math.pi / 2 if rng.random() < 0.7 else rng.uniform(0, 2 * math.pi)
    side = TRACE_TILE_PX
    cutting = Pose(side / 2, side / 2, turn).matrix @ scaling(1, -round(x), -round(y))
    tile = cv2.warpAffine(relit(rng, picture), cutting[:2], (side, side), borderValue=PAD_GRAY)
    return tile, _labels(scene, cutting @ scaling(zoom, zoom / 2 - 0.5, zoom / 2 - 0.5))


def _labels(scene: RowScene, matrix: Matrix) -> Image:
    labels = np.zeros((TRACE_CELLS * TRACE_CELLS, model_io.TRACER_OUTPUTS + 1), np.float32)
    cells = (np.argwhere(np.ones((TRACE_CELLS, TRACE_CELLS)))[:, ::-1] + 0.5) * TRACE_CELL - 0.5
    covered = picture_of(scene.spoilt)[..., 0]
    to_cells = (
        scaling(1 / TRACE_CELL, *[0.5 / TRACE_CELL - 0.5] * 2) @ matrix @ scaling(SPOILT_CELL, 2, 2)
    )
    in_sight = cv2.warpAffine(~covered, to_cells[:2], (TRACE_CELLS, TRACE_CELLS)).ravel() / 255
    backs = np.zeros((TRACE_TILE_PX // 2,) * 2, np.uint8)
    for card in scene.cards:
        corners = project(matrix, card.corners) / 2
        cv2.fillConvexPoly(backs, corners.astype(np.int32), (255 * (card.deck != NO_DECK),))
    shares = cv2.resize(backs, (TRACE_CELLS, TRACE_CELLS), interpolation=cv2.INTER_AREA) / 255
    labels[:, model_io.BACKS] = shares.ravel() * in_sight
    if not scene.courses:
        return labels
    trimmed = [
        course.at(np.arange(trim, course.along[-1] - trim + 0.01, 0.02))
        for course in scene.courses
        for trim in [min(COURSE_TRIM, course.along[-1] / 2)]
    ]
    middles = project(matrix, np.vstack([course.middles for course in trimmed]))
    apart, nearest = KDTree(middles).query(cells)
    rungs = (np.vstack([course.rungs for course in trimmed])[nearest] @ matrix[:2, :2].T) @ (1, 1j)
    apart, middles = apart / (2 * np.abs(rungs)), middles[nearest]
    view = matrix @ scene.view
    card_px, slant = _scale_at(view, project(np.linalg.inv(view), middles))
    doubled = (rungs / np.abs(rungs)) ** 2
    labels[:, model_io.ON_COURSE] = ((0.3 - apart) * 10).clip(0, 1) * in_sight
    labels[:, model_io.COURSE_OFFSET] = (middles - cells) / TRACE_CELL
    labels[:, model_io.COURSE_RUNG] = np.c_[doubled.real, doubled.imag]
    labels[:, model_io.COURSE_WIDTH] = np.log(2 * np.abs(rungs) / TRACE_CARD_PX)
    labels[:, model_io.COURSE_CARD] = np.log(card_px / TRACE_CARD_PX)
    labels[:, model_io.COURSE_SLANT] = np.log(slant)
    labels[:, -1] = (apart < VOTING) * in_sight
    return labels


def _scale_at(view: Matrix, places: Points) -> tuple[Points, Points]:
    """A card's length in pixels at places on the table, and how much it is foreshortened."""
    seen = project(view, places[:, None] + np.array([[0, 0], [1, 0], [0, 1]]))
    most, least = np.linalg.svd(seen[:, 1:] - seen[:, :1], compute_uv=False).T
    return np.sqrt(most * least) * CARD_LENGTH_MM, most / least
