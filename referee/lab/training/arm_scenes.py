"""Generated scenes for the arm model: a table as remembered, and the same with arms over it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.game.cards import DECK
from referee.lab.simulation import arrangements, optics
from referee.lab.simulation.art.backs import back_ink, draw_back
from referee.lab.simulation.art.clutter import draw_clutter
from referee.lab.simulation.art.faces import GeneratedDeck
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.art.surfaces import draw_surface, wood
from referee.lab.simulation.body import Body, Reach, pointing
from referee.lab.simulation.sprites import Shadow, Sprite, card_sprite, paint
from referee.table.geometry import Image, Points, Pose, project, scaling
from referee.vision.model_io import ARM_CELL, ARM_MM, PAD_GRAY

TILE_PX = 96
TILE_MM = TILE_PX * ARM_MM
FINE = scaling(2 / ARM_MM, 0.5, 0.5)  # painted at twice the size, then averaged
TO_MASK = scaling(0.5 / ARM_MM, -0.25, -0.25)
TO_CELLS = scaling(1 / ARM_MM / ARM_CELL, -0.375, -0.375)


@dataclass(frozen=True)
class ArmScene:
    frame: Image
    background: Image
    mask: Image  # at half size
    flow: Image  # by cell, in hundredths
    hands: Image  # rows of x and y in cells, heading x and y, and holding


@dataclass(frozen=True)
class _Arm:
    reach: Reach
    parts: list[tuple[Sprite, Pose]]
    holding: bool
    smear: tuple[float, float]


class ArmSceneMaker:
    def __init__(self, rng: Rng, library: Library, scenes: int) -> None:
        self._rng = rng
        stock = range(2 + scenes // 20)
        self._bodies = [Body.random(rng, library) for _ in range(2 + scenes // 4)]
        self._clutter = [draw_clutter(rng, library) for _ in stock]
        decks = [GeneratedDeck(rng, library), *library.printed_decks, *library.photographed_decks]
        pictures = [pick(rng, decks)[pick(rng, DECK)] for _ in range(40)]
        pictures += [draw_back(int(rng.integers(2**32)), back_ink(rng), library) for _ in range(40)]
        self._cards = [card_sprite(picture, 61, 0.5) for picture in pictures]
        self._cards = [
            Sprite(cv2.resize(c.pixels, (32, 45), interpolation=cv2.INTER_AREA), 61, 88)
            for c in self._cards
        ]
        self._surfaces = [
            wood(rng, 600, 600) if rng.random() < 0.35 else draw_surface(rng, 600, 600, library)
            for _ in stock
        ]

    def scene(self) -> ArmScene:
        rng = self._rng
        size = 2 * TILE_PX, 2 * TILE_PX
        corner = int(rng.integers(200))
        surface = pick(rng, self._surfaces)[corner:, corner:]
        table = cv2.resize(surface, size, interpolation=cv2.INTER_AREA)
        arms = self._arms()
        spots = [self._anywhere() for _ in range(rng.integers(0, 12))]
        spots += [self._near(arm.reach) for arm in arms if rng.random() < 0.6]
        if rng.random() < 0.2:
            paint(table, pick(rng, self._clutter), self._anywhere(), FINE)
        for spot in spots:
            for _ in range(rng.integers(1, 3)):
                paint(table, pick(rng, self._cards), spot.moved(*rng.normal(0, (6, 6, 0.2))), FINE)
        frame, background = table, table.copy()
        for _ in range(pick(rng, [0, 0, 1, 2, 3])):  # a row of backs is long, like a sleeve
            backs = [pick(rng, self._cards[30:]) for _ in range(pick(rng, [1, 3, 6]))]
            canvases = pick(rng, [[frame], [frame, background]])
            for pose in arrangements.row(
                rng, self._anywhere(), 12, (15, 30), rng.random() < 0.5, 0.5
            ):
                back = pick(rng, backs)
                for canvas in canvases:
                    paint(canvas, back, pose, FINE)
        for _ in range(rng.integers(0, 4)):  # cards laid or taken since the table was last seen
            spot = pick(rng, [*spots, self._anywhere(), self._anywhere()])
            if all(math.dist(spot.point, arm.reach.tip) > 70 for arm in arms):
                paint(pick(rng, [frame, frame, background]), pick(rng, self._cards), spot, FINE)
        x, y = rng.normal(0, 8, 2)
        shadow = Shadow(rng.uniform(0, 0.55), (x, y), int(rng.integers(3, 20)))
        self._paint(frame, arms, shadow)
        if rng.random() < 0.12:  # an arm that was wrongly remembered as table
            self._paint(background, pick(rng, [arms, self._arms()])[:1], shadow)
        return self._labelled(*self._photographed(frame, background), arms)

    def _anywhere(self) -> Pose:
        return Pose(*self._rng.uniform(0, (TILE_MM, TILE_MM, 7)))

    def _near(self, reach: Reach) -> Pose:
        x, y = reach.tip + self._rng.normal(0, 20, 2)
        return Pose(x, y, self._rng.uniform(0, 7))

    def _arms(self) -> list[_Arm]:
        rng = self._rng
        arms: list[_Arm] = []
        for _ in range(pick(rng, [0, 1, 1, 2, 2, 2, 3, 3, 4])):
            tip = rng.uniform(-0.1, 1.1, 2) * TILE_MM
            if arms and rng.random() < 0.4:  # a race
                tip = pick(rng, arms).reach.tip + rng.normal(0, 35, 2)
            shoulder = Pose(tip[0], tip[1], rng.uniform(0, 7)).moved(0, rng.uniform(350, 800))
            bend = pick(rng, [0, rng.uniform(-0.8, 0.8)])
            reach = Reach.toward(tip, np.array(shoulder.point), bend)
            body = pick(rng, self._bodies)
            parts, holding = body.parts(reach), rng.random() < 0.45
            broad = rng.uniform(0.9, 1.3)  # an arm is nearer the camera than the table is
            parts = [
                (replace(sprite, width_mm=sprite.width_mm * broad), pose) for sprite, pose in parts
            ]
            if holding:
                grip = Pose(tip[0], tip[1], pointing(reach.heading))
                turn = pick(rng, [rng.normal(0, 0.3), rng.uniform(0, 7)])
                at = grip.moved(rng.normal(0, 8), rng.uniform(-35, 25), turn)
                parts.insert(0, (pick(rng, self._cards), at))
            if rng.random() < 0.08:
                parts.append((body.head, shoulder.moved(rng.uniform(-200, 200), -230)))
            speed = pick(rng, [0, rng.uniform(0, 10), rng.uniform(0, 32)])
            x, y = (reach.heading + rng.normal(0, 0.4, 2)) * speed
            arms.append(_Arm(reach, parts, holding, (x, y)))
        return arms

    @staticmethod
    def _paint(canvas: Image, arms: list[_Arm], shadow: Shadow) -> None:
        for arm in arms:
            for index, (sprite, pose) in enumerate(arm.parts):
                paint(canvas, sprite, pose, FINE, shadow, arm.smear if index < 2 else (0, 0))

    def _photographed(self, frame: Image, background: Image) -> tuple[Image, Image]:
        rng = self._rng
        seed, size = int(rng.integers(2**32)), (TILE_PX, TILE_PX)
        frame, background = (
            optics.lit(
                np.random.default_rng(seed), cv2.resize(p, size, interpolation=cv2.INTER_AREA), 0.7
            )
            for p in (frame, background)
        )
        if rng.random() < 0.25:  # someone stepped in front of the lamp
            frame = optics.lit(rng, frame, 0.5)
        return optics.grainy(rng, frame, rng.uniform(0, 3)), background

    def _labelled(self, frame: Image, background: Image, arms: list[_Arm]) -> ArmScene:
        cells = TILE_PX // ARM_CELL
        mask = np.zeros((TILE_PX // 2, TILE_PX // 2, 3), np.uint8)
        flow = np.zeros((cells, cells, 2), np.int8)
        for arm in arms:
            for sprite, pose in arm.parts:
                white = cv2.merge([cv2.extractChannel(sprite.pixels, 3)] * 4)
                paint(mask, Sprite(white, sprite.width_mm, sprite.length_mm), pose, TO_MASK)
            _draw_flow(flow, arm.reach.elbow, arm.reach.tip)
            _draw_flow(flow, 2 * arm.reach.shoulder - arm.reach.elbow, arm.reach.elbow)
        rows = [[*project(TO_CELLS, a.reach.tip), *a.reach.heading, a.holding] for a in arms]
        hands = np.array(rows, np.float32).reshape(-1, 5)
        if self._rng.random() < 0.25:  # the edge of the camera's view
            edge = 4 * int(self._rng.integers(1, 8))
            frame[:edge], background[:edge], mask[: edge // 2] = PAD_GRAY, PAD_GRAY, 0
            hands = hands[hands[:, 1] > edge / ARM_CELL]
        hands = hands[((hands[:, :2] > -0.5) & (hands[:, :2] < cells - 0.5)).all(1)]
        return ArmScene(frame, background, mask[..., 0].copy(), flow, hands)


def _draw_flow(flow: Image, start: Points, end: Points) -> None:
    direction = (end - start) / max(1.0, float(np.linalg.norm(end - start)))
    one, other = np.round(project(TO_CELLS, [start, end]) * 16).astype(int).tolist()
    cv2.line(flow, one, other, (direction * 100).tolist(), 4, shift=4)
