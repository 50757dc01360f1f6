"""A phone's photo of the center cards, slid out in rows, from where a player stands."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from referee.lab.simulation import arrangements, optics
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.art.surfaces import draw_surface, warped
from referee.lab.simulation.props import Deck
from referee.lab.simulation.sprites import Shadow, card_sprite, paint
from referee.table.geometry import (
    CARD_LENGTH_MM,
    POKER_WIDTH_MM,
    Image,
    Matrix,
    Pose,
    project,
    scaling,
)

MOST_TILT = math.radians(40)
SURFACE_MM = 900
ROW_MM = (420, 640)


@dataclass(frozen=True, eq=False)
class LaidRows:
    decks: list[Deck]
    cards: list[tuple[int, Pose]]  # each with the number of its deck, from the bottom up
    surface: Image

    @classmethod
    def random(cls, rng: Rng, decks: list[Deck]) -> "LaidRows":
        sideways, mess, least = rng.random() < 0.6, rng.uniform(0.2, 0.9), rng.uniform(13, 20)
        steps, rows = (least, least + rng.uniform(6, 18)), int(rng.integers(2, 4))
        pitch = (CARD_LENGTH_MM if sideways else POKER_WIDTH_MM) + rng.uniform(35, 60)
        poses: list[Pose] = []
        for lane in np.arange(rows) - (rows - 1) / 2:
            count = round(2 * rng.uniform(*ROW_MM) / sum(steps)) - 3
            row = arrangements.ribbon(rng, Pose(0, 0), count, steps, sideways, mess, bends=1 / 3000)
            middle = np.mean([pose.point for pose in row], 0)
            at = Pose(rng.normal(0, 20), lane * pitch, pick(rng, [0, 0, math.pi])).moved(*-middle)
            poses += [at.moved(*p.point, p.angle + pick(rng, [0, math.pi])) for p in row]
        whose = rng.choice(len(decks), len(poses), p=rng.dirichlet([6] * len(decks))).tolist()
        surface = draw_surface(rng, SURFACE_MM, SURFACE_MM, Library())
        return cls(decks, list(zip(whose, poses, strict=True)), surface)

    @property
    def counts(self) -> list[int]:
        counts = Counter(deck for deck, _ in self.cards)
        return [counts[deck] for deck in range(len(self.decks))]

    def framed(self, rng: Rng, size: tuple[int, int]) -> Matrix:
        """A view that has all the cards in it."""
        tilt, bearing = rng.uniform(0, MOST_TILT), pick(rng, [0, 0, 0, math.pi / 2])
        view = optics.camera_view((0, 0), 1, tilt, bearing, rng.uniform(600, 1000))
        view = view @ Pose(0, 0, rng.normal(0, 0.15)).matrix
        corners = [pose.corners(POKER_WIDTH_MM, CARD_LENGTH_MM) for _, pose in self.cards]
        seen = project(view, np.vstack(corners))
        zoom = rng.uniform(0.65, 0.93) * (size / np.ptp(seen, axis=0)).min()
        x, y = (size - zoom * (seen.min(0) + seen.max(0))) / 2
        return np.asarray(scaling(zoom, x, y) @ view)

    def photo(self, rng: Rng, size: tuple[int, int], view: Matrix | None = None) -> Image:
        view = self.framed(rng, size) if view is None else view
        canvas = warped(self.surface, view, size)
        x, y = rng.normal(0, 0.7 * size[0] / 1920, 2)
        shadow = Shadow(rng.uniform(0.1, 0.5), (x, y))
        sprites = [card_sprite(d.back, d.width_mm, rng.uniform(0.1, 0.6)) for d in self.decks]
        for deck, pose in self.cards:
            paint(canvas, sprites[deck], pose, view, shadow)
        canvas = optics.through_lens(rng, optics.lit(rng, canvas, 0.5), 0.5)
        return optics.compressed(canvas, 88)
