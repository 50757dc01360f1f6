"""A timeline as a camera sees it: perspective, uneven light, arms, shadows, blur and noise."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from referee.capture.frames import Still
from referee.lab.simulation.art import ink, surfaces
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.body import Body, Reach, pointing
from referee.lab.simulation.props import Deck
from referee.lab.simulation.sprites import Layer, Shadow, layer_of, paint
from referee.lab.simulation.timeline import Arm, TableTop, Timeline
from referee.table.geometry import Image, Point, Pose, project, scaling

SHUTTER_S = 1 / 80
CARD_REACH_MM = 60  # from a card's middle to beyond its corners and their shadow
LEAN_SHOWS_HEAD_MM = 120
BLUR_PX = 0.6


class Camera:
    """Frames must be asked for in order of time."""

    def __init__(
        self,
        seed: int,
        timeline: Timeline,
        decks: list[Deck],
        noise: float = 2.0,
        drift: float = 0.0,
    ) -> None:
        """`drift` is how far the exposure wanders, as a share."""
        self._rng = rng = np.random.default_rng(seed)
        self._timeline, self._decks, self._venue, self._drift = (
            timeline,
            decks,
            timeline.venue,
            drift,
        )
        self._top = TableTop(timeline)
        self._bodies = {arm.person: Body.random(rng, Library()) for arm in timeline.arms}
        self._card_shadow = Shadow(rng.uniform(0.15, 0.4), (0.5, 0.7))
        x, y = rng.normal(0, 12, 2)
        self._arm_shadow = Shadow(rng.uniform(0.15, 0.4), (x, y), 21)
        self._arm_layers: dict[Arm, tuple[object, list[Layer]]] = {}  # most arms are at rest
        self._bare = self._bare_table()
        self._laid = self._bare.copy()
        width, height = self._venue.size
        light = np.exp(ink.noise(rng, width // 8, height // 8, width / 14) * 0.07)
        gains = light[..., None] * np.exp(rng.normal(0, 0.04, 3)) * rng.uniform(95, 122)
        self._light = cv2.resize(gains.astype(np.uint8), self._venue.size)
        grain = np.abs(rng.standard_normal((height + 16, width), np.float32)) * noise * 1.6
        self._grain = cv2.cvtColor(grain.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def frames(self, fps: float = 30.0, start_s: float = 0.0) -> Iterator[Still]:
        for number in range(int((self._timeline.duration_s - start_s) * fps)):
            yield Still(number / fps, self.picture(start_s + number / fps))

    def picture(self, t: float) -> Image:
        self._repaint(self._top.advance(t))
        canvas = self._laid.copy()
        for arm in self._timeline.arms:
            self._paint_arm(canvas, arm, t)
        exposure = 1 + self._drift * math.tanh(6 * math.sin(t / 5))
        cv2.multiply(canvas, self._light, canvas, exposure / 128)
        offset = int(self._rng.integers(16))
        return cv2.add(canvas, self._grain[offset : offset + len(canvas)], canvas)

    def _bare_table(self) -> Image:
        rng, venue = self._rng, self._venue
        low, high = venue.edge.min(0), venue.edge.max(0)
        width, height = (high - low).astype(int).tolist()
        top = ink.pick(rng, [surfaces.wood, surfaces.wood, surfaces.felt])(rng, width, height)
        picture = cv2.warpPerspective(top, venue.view @ scaling(1, *low), venue.size)
        floor = np.ones(picture.shape[:2], np.uint8)
        cv2.fillConvexPoly(floor, project(venue.view, venue.edge).astype(np.int32), (0,))
        picture[floor > 0] = (52, 56, 60)
        return picture

    def _repaint(self, places: list[Pose]) -> None:
        if not places:
            return
        view, size = self._venue.view, self._venue.size
        points = np.array([place.point for place in places])
        for spot in np.unique(points // 250, axis=0):
            near = points[(points // 250 == spot).all(1)]
            low, high = near.min(0) - CARD_REACH_MM, near.max(0) + CARD_REACH_MM
            seen = project(view, [low, high, (low[0], high[1]), (high[0], low[1])])
            left, top = seen.min(0).clip(0, size).astype(int)
            right, bottom = seen.max(0).clip(0, size).astype(int)
            patch = self._bare[top:bottom, left:right].copy()
            if not patch.size:
                continue
            shifted = scaling(1, -left, -top) @ view
            for lying in self._top.cards.values():
                if (low - 110 < lying.pose.point).all() and (high + 110 > lying.pose.point).all():
                    sprite = self._decks[lying.piece.deck].sprite(lying)
                    paint(patch, sprite, lying.pose, shifted, self._card_shadow)
            self._laid[top:bottom, left:right] = cv2.GaussianBlur(patch, (3, 3), BLUR_PX)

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

    def _leaning_head(self, arm: Arm, reach: Reach) -> Pose | None:
        if math.dist(reach.shoulder, arm.shoulder) < LEAN_SHOWS_HEAD_MM + 120:
            return None
        at = Pose(reach.shoulder[0], reach.shoulder[1], pointing(reach.heading))
        return at.moved(-math.copysign(150, arm.bend), -40)
