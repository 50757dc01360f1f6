"""Generated scenes for the people model: a table as remembered, and with people over it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.game.cards import DECK
from referee.lab.simulation import arrangements, optics
from referee.lab.simulation.art import ink
from referee.lab.simulation.art.backs import back_ink, draw_back
from referee.lab.simulation.art.clutter import draw_clutter
from referee.lab.simulation.art.faces import GeneratedDeck
from referee.lab.simulation.art.ink import Color, Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.art.surfaces import draw_surface, wood
from referee.lab.simulation.film.veil import Veil, clearness, moving
from referee.lab.simulation.sprites import Sprite, card_sprite, paint
from referee.lab.training.posed_people import Cards, Cutout, Fingers, LoneArm, Stuff, WholePerson
from referee.table.geometry import Image, Points, Pose, project, scaling
from referee.vision.model_io import ARM_CELL, ARM_MM, PAD_GRAY

PEOPLE_TILE_PX = 128
TILE_MM = PEOPLE_TILE_PX * ARM_MM
PEOPLE_CELLS = PEOPLE_TILE_PX // ARM_CELL
FINE_SIZE = 2 * PEOPLE_TILE_PX, 2 * PEOPLE_TILE_PX  # painted at twice the size, then averaged
TO_FINE = scaling(2 / ARM_MM, 0.5, 0.5)
TO_CELLS = scaling(1 / ARM_MM / ARM_CELL, -0.375, -0.375)
PLAIN_SHARE = 0.3
LEAST_SHOWN = 0.3  # of a hand, for it to be asked for


@dataclass(frozen=True)
class PeopleScene:
    frame: Image
    background: Image
    cover: Image  # at half size
    kinds: Image  # by cell: the share that is a head or a trunk, and the share that is cards' faces
    flow: Image  # by cell, in hundredths
    hands: Image  # rows of x and y in cells, heading x and y, and holding


class PeopleSceneMaker:
    def __init__(self, rng: Rng, library: Library, scenes: int) -> None:
        self._rng = rng
        stock = range(2 + scenes // 20)
        self._people = [WholePerson(rng, library) for _ in stock]
        self._arms = [LoneArm(rng, library) for _ in range(2 + scenes // 10)]
        self._clutter = [draw_clutter(rng, library) for _ in stock]
        decks = [GeneratedDeck(rng, library), *library.printed_decks, *library.photographed_decks]
        backs = [draw_back(int(rng.integers(2**32)), back_ink(rng), library) for _ in range(40)]
        self._cards = Cards(
            [_small(pick(rng, decks)[pick(rng, DECK)]) for _ in range(60)], [*map(_small, backs)]
        )
        self._surfaces = [
            wood(rng, 760, 760) if rng.random() < 0.35 else draw_surface(rng, 760, 760, library)
            for _ in stock
        ]

    def scene(self) -> PeopleScene:
        rng = self._rng
        shapes, colors = self._posed(pick(rng, [0, 1, 1, 1, 2, 2, 2, 3, 3, 4]))
        table = self._surface(colors)
        frame, background, faces = self._with_cards(table, [s.hand for s in shapes if s.hand])
        frame, uppermost = self._covered(frame, shapes)
        if rng.random() < 0.35:  # someone who was there from the first frame, and has hardly moved
            shift = rng.normal(0, pick(rng, [1, 6, 25]), 2)
            earlier = [replace(shape, corners=shape.corners + shift) for shape in shapes]
            remembered = pick(rng, [earlier, earlier, self._posed(1)[0]])
            background, _ = self._covered(background, remembered)
        scene = _labelled(*self._photographed(frame, background), shapes, uppermost, faces)
        if rng.random() < 0.35:
            beyond = PAD_GRAY if rng.random() < 0.8 else (0, 0, 0)  # a video may have black bars
            return _cut_off(scene, int(rng.integers(1, 14)), beyond)
        return scene

    def _anywhere(self) -> Pose:
        return Pose(*self._rng.uniform(0, (TILE_MM, TILE_MM, 7)))

    def _posed(self, count: int) -> tuple[list[Cutout], list[Color]]:
        """From the lowest shape up, and the colors of their clothes."""
        rng, shapes, colors = self._rng, [], []
        lens = np.array([*rng.normal(TILE_MM / 2, 380, 2), rng.uniform(1050, 1900)])
        spots: list[Points] = []
        for _ in range(count):
            racing = spots and rng.random() < 0.4
            anywhere = rng.uniform(-0.1, 1.1, 2) * TILE_MM
            spots.append(pick(rng, spots) + rng.normal(0, 35, 2) if racing else anywhere)
            extra = pick(rng, self._people) if rng.random() < 0.68 else pick(rng, self._arms)
            near = pick(rng, [1, 1, rng.uniform(1, 1.7)])  # under a low camera, hands loom large
            parts = extra.reaching(rng, spots[-1], lens, self._cards)
            shapes += [_loomed(part, spots[-1], near) for part in parts]
            colors.append(extra.color)
        return sorted(shapes, key=lambda shape: shape.height_mm), colors

    def _surface(self, clothes: list[Color]) -> Image:
        rng = self._rng
        corner = int(rng.integers(200))
        table = ink.resized(pick(rng, self._surfaces)[corner:, corner:], *FINE_SIZE)
        if rng.random() < PLAIN_SHARE:
            table = self._plain()
        if clothes and rng.random() < 0.22:  # a cloth of a sleeve's own color
            color = np.multiply(pick(rng, clothes), rng.uniform(0.6, 1.2)).clip(0, 255)
            shading = table / (table.mean((0, 1)) + 1)
            table = (color * shading ** rng.uniform(0.1, 0.6)).clip(0, 255).astype(np.uint8)
        if rng.random() < 0.25:
            paint(table, pick(rng, self._clutter), self._anywhere(), TO_FINE)
        return table

    def _plain(self) -> Image:
        """A smooth cloth is as featureless as a shirt. A mat or the floor may show beside it."""
        rng = self._rng
        table = ink.filled(*FINE_SIZE, ink.any_color(rng))
        for _ in range(pick(rng, [0, 1, 1, 2, 3])):
            at = replace(self._anywhere(), angle=pick(rng, [0, 0, rng.uniform(0, 7)]))
            outline = project(TO_FINE, at.corners(rng.uniform(100, 500), rng.uniform(300, 1500)))
            color = pick(rng, [(0, 0, 0), ink.paper_color(rng), ink.any_color(rng)])
            cv2.fillConvexPoly(table, outline.astype(np.int32), color)
        shading = 1 + ink.noise(rng, *FINE_SIZE, rng.uniform(30, 120)) * rng.uniform(0, 0.08)
        return cv2.convertScaleAbs(table * shading[..., None].astype(np.float32))

    def _with_cards(self, table: Image, hands: list[Fingers]) -> tuple[Image, Image, Image]:
        """The table now, the table as remembered, and where faces show now."""
        rng, cards = self._rng, self._cards
        frame, background, faces = table, table.copy(), np.zeros_like(table)

        def lay(pose: Pose, card: Sprite, now: bool = True, before: bool = True) -> None:
            for canvas in [frame] * now + [background] * before:
                paint(canvas, card, pose, TO_FINE)
            if now:
                outline = project(TO_FINE, pose.corners(card.width_mm, card.length_mm))
                cv2.fillConvexPoly(faces, outline.astype(np.int32), (255 * (card in cards.faces),))

        def any_card() -> Sprite:
            return pick(rng, cards.faces if rng.random() < 0.75 else cards.backs)

        spots = [self._anywhere() for _ in range(rng.integers(pick(rng, [1, 4, 16, 16])))]
        spots += [
            Pose(*np.r_[hand.tip + rng.normal(0, 20, 2), rng.uniform(0, 7)])
            for hand in hands
            if rng.random() < 0.6
        ]
        for spot in spots:
            for _ in range(rng.integers(1, 3)):
                lay(spot.moved(*rng.normal(0, (6, 6, 0.2))), any_card())
        for _ in range(pick(rng, [0, 0, 1, 2, 3])):  # a row of cards is long, like a sleeve
            stock = pick(rng, [cards.faces, cards.backs, cards.backs])
            deck, before = [pick(rng, stock) for _ in range(pick(rng, [1, 3, 6]))], rng.random()
            count, sideways = int(rng.integers(3, 13)), rng.random() < 0.5
            for pose in arrangements.row(rng, self._anywhere(), count, (15, 30), sideways, 0.5):
                lay(pose, pick(rng, deck), before=before < 0.5)
        for _ in range(rng.integers(0, 5)):  # cards laid or taken since the table was last seen
            spot, laid = pick(rng, [*spots, self._anywhere(), self._anywhere()]), rng.random() < 0.7
            if not laid or all(math.dist(spot.point, hand.tip) > 70 for hand in hands):
                lay(spot, any_card(), now=laid, before=not laid)
        return frame, background, faces[..., 0]

    def _covered(self, table: Image, shapes: list[Cutout]) -> tuple[Image, Image]:
        """The picture, and for each pixel the number of the shape that shows there, or -1."""
        rng = self._rng
        corners = project(TO_FINE, np.reshape([shape.corners for shape in shapes], (-1, 4, 2)))
        heights = np.reshape([shape.height_mm + 15 for shape in shapes], (-1, 1, 1))
        lamps = [(rng.normal(0, 0.45, 2) * TO_FINE[0, 0], rng.uniform(0, 0.4)) for _ in range(2)]
        veil = Veil(FINE_SIZE, [(corners + heights * way, dark) for way, dark in lamps])
        uppermost = np.full(FINE_SIZE, -1, np.int16)
        for number, (shape, quad) in enumerate(zip(shapes, corners, strict=True)):
            sweep = shape.smear_mm * TO_FINE[0, 0] / 2
            if patch := moving(FINE_SIZE, shape.pixels, quad - sweep, quad + sweep):
                veil.cover(*patch)
                uppermost[patch[0]][patch[1][..., 3] > 100] = number
        mottling = 1 + ink.noise(rng, *FINE_SIZE, rng.uniform(3, 25)) * rng.random() ** 2 * 0.25
        people = cv2.convertScaleAbs(veil.pixels[..., :3] * mottling[..., None].astype(np.float32))
        shown = cv2.multiply(table, clearness(veil.pixels, 3), scale=1 / 255)
        return cv2.add(shown, people), uppermost

    def _photographed(self, frame: Image, background: Image) -> tuple[Image, Image]:
        rng = self._rng
        seed = int(rng.integers(2**32))
        frame, background = (
            optics.lit(np.random.default_rng(seed), _averaged(picture, PEOPLE_TILE_PX), 0.7)
            for picture in (frame, background)
        )
        if rng.random() < 0.2:  # someone stepped in front of the lamp
            frame = optics.lit(rng, frame, 0.5)
        if rng.random() < 0.4:  # exposed for a dark cloth, which leaves skin nearly white
            gain = rng.uniform(1, 1.9)
            frame, background = (cv2.convertScaleAbs(p, alpha=gain) for p in (frame, background))
        return optics.grainy(rng, frame, rng.uniform(0, 2)), optics.grainy(rng, background, 0.6)


def _loomed(shape: Cutout, middle: Points, factor: float) -> Cutout:
    hand = shape.hand and replace(shape.hand, tip=middle + (shape.hand.tip - middle) * factor)
    return replace(shape, corners=middle + (shape.corners - middle) * factor, hand=hand)


def _small(picture: Image) -> Sprite:
    pixels = card_sprite(picture, 61, 0.5).pixels
    return Sprite(cv2.resize(pixels, (32, 45), interpolation=cv2.INTER_AREA), 61, 88)


def _averaged(picture: Image, side: int) -> Image:
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)


def _labelled(
    frame: Image, background: Image, shapes: list[Cutout], uppermost: Image, lying_faces: Image
) -> PeopleScene:
    def where(stuff: Stuff) -> Image:
        return np.array([255 * (s.stuff is stuff) for s in shapes] + [0], np.uint8)[uppermost]

    faces = np.where(uppermost < 0, lying_faces, where(Stuff.FACE_UP))
    ways = [(s.corners[0] - s.corners[3]) * (s.stuff is Stuff.ARM) for s in shapes] + [np.zeros(2)]
    lines = (100 * (ways / (np.linalg.norm(ways, axis=1, keepdims=True) + 1e-9))).astype(np.int8)
    shown = np.bincount(uppermost.ravel() + 1, minlength=len(shapes) + 1)[1:]
    rows = [
        [*project(TO_CELLS, shape.hand.tip), *shape.hand.heading, shape.hand.holding]
        for shape, pixels in zip(shapes, shown, strict=True)
        if shape.hand and pixels > LEAST_SHOWN * _area_px(shape)
    ]
    middles = np.s_[ARM_CELL :: 2 * ARM_CELL]
    return PeopleScene(
        *(frame, background, _averaged((uppermost >= 0) * np.uint8(255), PEOPLE_TILE_PX // 2)),
        kinds=_averaged(np.dstack([where(Stuff.BODY), faces]), PEOPLE_CELLS),
        flow=lines[uppermost[middles, middles]],
        hands=np.array(rows, np.float32).reshape(-1, 5),
    )


def _area_px(shape: Cutout) -> float:
    solid = float(shape.pixels[::4, ::4, 3].mean()) / 255
    return solid * cv2.contourArea(project(TO_FINE, shape.corners).astype(np.float32))


def _cut_off(scene: PeopleScene, cells: int, beyond: tuple[int, int, int]) -> PeopleScene:
    """At the edge of the camera's view."""
    edge = cells * ARM_CELL
    scene.frame[:edge] = scene.background[:edge] = beyond
    scene.cover[: edge // 2] = scene.kinds[:cells] = 0
    palms = scene.hands[:, 1] - scene.hands[:, 3] * 2
    return replace(scene, hands=scene.hands[palms > cells])
