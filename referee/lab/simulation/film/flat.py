"""A timeline through a perfect lens, with the flat arms of the training scenes."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from referee.capture.frames import Still
from referee.lab.simulation.art import ink, surfaces
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.body import ArmPose, Body, pointing
from referee.lab.simulation.film.tabletop import TablePicture, bare_table
from referee.lab.simulation.play.timeline import Arm, Timeline
from referee.lab.simulation.props import Deck
from referee.lab.simulation.sprites import Layer, Shadow, layer_of
from referee.table.geometry import Image, Point, Pose, project

SHUTTER_S = 1 / 80
LEAN_SHOWS_HEAD_MM = 120
FLOOR = (52, 56, 60)
GRAIN = 3.2  # in levels of 255


class Camera:
    """Frames must be asked for in order of time."""

    def __init__(self, seed: int, timeline: Timeline, decks: list[Deck], drift: float = 0) -> None:
        """`drift` is how far the exposure wanders, as a share."""
        self._rng = rng = np.random.default_rng(seed)
        self._timeline, self._venue = timeline, timeline.venue
        self._decks, self._drift = decks, drift
        self._bodies = {arm.person: Body.random(rng, Library()) for arm in timeline.arms}
        self._card_shadow = Shadow(rng.uniform(0.15, 0.4), (0.5, 0.7))
        x, y = rng.normal(0, 12, 2)
        self._arm_shadow = Shadow(rng.uniform(0.15, 0.4), (x, y), 21)
        self._arm_layers: dict[Arm, tuple[object, list[Layer]]] = {}  # most arms are at rest
        across, down = np.ptp(self._venue.edge, axis=0).astype(int).tolist()
        surface = ink.pick(rng, [surfaces.wood, surfaces.wood, surfaces.felt])(rng, across, down)
        width, height = self._venue.size
        bare = bare_table(self._venue, surface, ink.filled(width, height, FLOOR))
        self._table = TablePicture(timeline, decks, bare, self._card_shadow)
        light = np.exp(ink.noise(rng, width // 8, height // 8, width / 14) * 0.07)
        gains = light[..., None] * np.exp(rng.normal(0, 0.04, 3)) * rng.uniform(95, 122)
        self._light = cv2.resize(gains.astype(np.uint8), self._venue.size)
        grain = np.abs(rng.standard_normal((height + 16, width), np.float32)) * GRAIN
        self._grain = cv2.cvtColor(grain.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def frames(self, fps: float) -> Iterator[Still]:
        for number in range(int(self._timeline.duration_s * fps)):
            yield Still(number / fps, self.picture(number / fps))

    def picture(self, t: float) -> Image:
        self._table.advance(t)
        canvas = self._table.laid.copy()
        for arm in self._timeline.arms:
            self._paint_arm(canvas, arm, t)
        exposure = 1 + self._drift * math.tanh(6 * math.sin(t / 5))
        cv2.multiply(canvas, self._light, canvas, exposure / 128)
        offset = int(self._rng.integers(16))
        return cv2.add(canvas, self._grain[offset : offset + len(canvas)], canvas)

    def _paint_arm(self, canvas: Image, arm: Arm, t: float) -> None:
        stroke = arm.stroke(t)
        before, after = project(
            self._venue.view, [stroke.pose(t + way * SHUTTER_S / 2).point for way in (-1, 1)]
        )
        x, y = after - before
        posture = stroke, stroke.pose(t), x, y
        if arm not in self._arm_layers or self._arm_layers[arm][0] != posture:
            self._arm_layers[arm] = posture, self._layers(arm, t, (x, y))
        for layer in self._arm_layers[arm][1]:
            layer.onto(canvas)

    def _layers(self, arm: Arm, t: float, smear_px: Point) -> list[Layer]:
        view, size, body = self._venue.view, self._venue.size, self._bodies[arm.person]
        layers = []
        if held := arm.held(t):
            sprite = self._decks[held.piece.deck].sprite(held)
            layers.append(layer_of(size, sprite, held.pose, view, self._card_shadow, smear_px))
        reach = arm.reach(t, self._venue)
        for index, (sprite, pose) in enumerate(body.parts(reach)):
            smear = smear_px if index == 0 else (0, 0)
            layers.append(layer_of(size, sprite, pose, view, self._arm_shadow, smear))
        if head := self._leaning_head(arm, reach):
            layers.append(layer_of(size, body.head, head, view, self._arm_shadow))
        return [layer for layer in layers if layer]

    def _leaning_head(self, arm: Arm, reach: ArmPose) -> Pose | None:
        if math.dist(reach.shoulder, arm.shoulder) < LEAN_SHOWS_HEAD_MM + 120:
            return None
        at = Pose(reach.shoulder[0], reach.shoulder[1], pointing(reach.heading))
        return at.moved(-math.copysign(150, arm.bend), -40)
