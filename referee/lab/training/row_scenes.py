"""Scenes from after the call: backs of every kind in rows, on any table and in any light."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from referee.capture.photos import jpeg_of, picture_of, png_of
from referee.game.cards import DECK
from referee.lab.simulation import harsh_light, optics
from referee.lab.simulation.arrangements import anywhere
from referee.lab.simulation.art import ink, limbs
from referee.lab.simulation.art.clutter import draw_clutter
from referee.lab.simulation.art.faces import GeneratedDeck
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import CARD_ART_PX, Faces, Library
from referee.lab.simulation.art.picture_backs import any_ink, draw_any_back
from referee.lab.simulation.art.surfaces import draw_stripes, draw_surface, lay_mat, warped
from referee.lab.simulation.scenes import DEALT
from referee.lab.simulation.sprites import Shadow, Sprite, card_sprite, layer_of, paint
from referee.lab.training.row_layouts import Group, Layouts, Lying
from referee.lab.training.samples import regraded
from referee.table.geometry import CARD_LENGTH_MM, Image, Matrix, Points, Pose, project, scaling
from referee.vision.backs.ribbons import Course
from referee.vision.model_io import Beneath

ROW_SCENE_PX = (736, 576)
ROW_TABLE_MM = 600
CARD_PX_RANGE = (66, 200)
BORDERLESS_SHARE = 0.5  # such neighbours are far the hardest to tell apart
BACKS_DIFFER_BY = 14  # levels, on average, between two decks' backs
COURSE_STEP_MM, COURSE_SMOOTHING_MM = 8, 20
NO_DECK = -1  # in place of a deck's number
SPOILT_CELL = 4
WASHED_OUT = 0.55  # of glare


@dataclass(frozen=True, eq=False)
class SceneCard:
    corners: Points  # in pixels, clockwise from the edge that shows
    deck: int
    row: int
    sideways: bool
    counted: bool
    beneath: Beneath


@dataclass(frozen=True, eq=False)
class RowScene:
    jpeg: bytes
    view: Matrix  # from the table's millimetres
    cards: list[SceneCard]  # from the bottom up
    courses: list[Course]  # of each row, from end to end
    decoys: list[Course]  # along things that are not cards
    backs: list[bytes]  # each deck's, as a JPEG
    spoilt: bytes  # a small PNG: blue where something is over the cards, green where there's glare

    def picture(self) -> Image:
        return picture_of(self.jpeg)


def relit(rng: Rng, picture: Image) -> Image:
    """Under another lamp, and through another camera."""
    return regraded(rng, cv2.transform(picture, np.diag(harsh_light.lamp_color(rng))))


class RowSceneMaker:
    """Makes scenes from one small stock of faces, tables and clutter. Backs are always new."""

    def __init__(self, rng: Rng, library: Library, scenes: int) -> None:
        self._rng, self._library = rng, library
        generated: list[Faces] = [GeneratedDeck(rng, library) for _ in range(1 + scenes // 40)]
        kinds = generated, generated, library.printed_decks, library.photographed_decks
        self._faces = [decks for decks in kinds if decks]
        stock = range(2 + scenes // 3)
        self._surfaces = [draw_surface(rng, ROW_TABLE_MM, ROW_TABLE_MM, library) for _ in stock]
        self._clutter = [draw_clutter(rng, library) for _ in range(2 + scenes)]

    def scene(self) -> RowScene:
        rng = self._rng
        scale = math.exp(rng.uniform(*np.log(CARD_PX_RANGE))) / CARD_LENGTH_MM
        tilt = math.radians(rng.uniform(0, pick(rng, [10, 10, 25, 45, 45, 66])))
        reach = 0.5 * max(ROW_SCENE_PX) / scale
        distance = reach * rng.uniform(2.6, 6)
        view = optics.camera_view(ROW_SCENE_PX, scale, tilt, rng.uniform(0, 2 * math.pi), distance)
        groups = [
            group
            for group in Layouts(rng, reach).groups()
            if all(view[2] @ (*card.pose.point, 1) > 0.4 for card in group.cards)  # before the lens
        ]
        backs = self._backs()
        canvas = self._table(view, backs)
        x, y = rng.normal(0, 0.6 * scale, 2)
        darkness = pick(rng, [0.15, 0.3, 0.45, 0.7]) * rng.uniform(0.3, 1)
        shadow = Shadow(darkness, (x, y), pick(rng, [3, 3, 3, 5, 7]))
        decoys = []
        for _ in range(pick(rng, [0, 1, 3, 6]) + (6 if len(groups) < 3 else 0)):
            thing, at = pick(rng, self._clutter), anywhere(rng, reach)
            paint(canvas, thing, at, view, shadow)
            outline = at.corners(thing.width_mm, thing.length_mm)
            decoys.append(_course(outline[[[0, 1], [3, 2]]][::-1], view))
        decoys.append(_course(anywhere(rng, reach / 2).corners(75, 200)[[[3, 2], [0, 1]]], view))
        bare = canvas.copy()
        cards, courses = self._lay(canvas, groups, backs, view, shadow)
        on_cards = cv2.cvtColor(cv2.absdiff(canvas, bare), cv2.COLOR_BGR2GRAY) > 0
        spoilt = np.zeros_like(canvas)
        for thing, at in self._above(reach):
            paint(canvas, thing, at, view, Shadow(rng.uniform(0, 0.4), (8 * x, 8 * y), 15))
            if layer := layer_of(ROW_SCENE_PX, thing, at, view):
                spoilt[layer.window][..., 0] |= ~layer.clear[..., 0]
        if rng.random() < 0.2:
            canvas = harsh_light.shadowed(rng, canvas)
        canvas = optics.lit(rng, canvas, pick(rng, [0.3, 0.6, 1]))
        if rng.random() < 0.14:
            glare = harsh_light.glare(rng, ROW_SCENE_PX, scale * CARD_LENGTH_MM)
            spoilt[..., 1] = 255 * (glare > WASHED_OUT)
            glare *= np.where(on_cards, 255, rng.uniform(30, 255))
            canvas = cv2.add(canvas, cv2.merge([glare.clip(0, 255).astype(np.uint8)] * 3))
        canvas = optics.through_lens(rng, canvas, pick(rng, [0.3, 0.5, 0.7, 1, 1.4]))
        jpeg, files = jpeg_of(canvas, int(rng.uniform(65, 96))), [jpeg_of(b, 92) for b in backs]
        small = png_of(spoilt[2::SPOILT_CELL, 2::SPOILT_CELL])
        return RowScene(jpeg, view, cards, courses, decoys, files, small)

    def _backs(self) -> list[Image]:
        """Decks often come in pairs: one design in two colors, or two designs in one."""
        rng = self._rng
        design, color, borderless, backs = 0, any_ink(rng), False, list[Image]()
        for _ in range(pick(rng, [1, 1, 2, 2, 3, 4, 4, 6])):
            twin, last = rng.random() if backs else 1, color
            if twin > 0.3:
                design, borderless = int(rng.integers(2**32)), rng.random() < BORDERLESS_SHARE
            while not 0.3 < twin < 0.42 and math.dist(color, last) < 70:
                color = any_ink(rng)
            back = draw_any_back(design, color, self._library, borderless)
            if all(cv2.absdiff(back, other).mean() > BACKS_DIFFER_BY for other in backs):
                backs.append(back)
        return backs

    def _table(self, view: Matrix, backs: list[Image]) -> Image:
        rng, layers = self._rng, []
        own = tuple(np.median(backs[0][12:-12:4, 12:-12:4], (0, 1)) * rng.uniform(0.75, 1.2))
        for _ in range(1 if rng.random() < 0.75 else 2):
            chance, surface = rng.random(), pick(rng, self._surfaces)
            if chance < 0.1:
                surface = draw_stripes(rng, ROW_TABLE_MM, pick(rng, [own, any_ink(rng)]))
            elif chance < 0.18:  # a mat of the backs' own color
                plain = ink.filled(ROW_TABLE_MM, ROW_TABLE_MM, own)
                surface = cv2.addWeighted(surface, 0.1, plain, 0.9, 0)
            placed = view @ anywhere(rng, 40).matrix @ scaling(rng.uniform(0.8, 1.6))
            layers.append(warped(surface, placed, ROW_SCENE_PX))
        if len(layers) == 2:
            lay_mat(layers[0], layers[1], anywhere(rng, 350).corners(*rng.uniform(300, 900, 2)))
        return layers[0]

    def _above(self, reach_mm: float) -> list[tuple[Sprite, Pose]]:
        rng = self._rng
        chance, at = rng.random(), anywhere(rng, 0.7 * reach_mm)
        if chance < 0.04:
            return [(pick(rng, self._clutter), at)]
        if chance > 0.16:
            return []
        skin = limbs.skin_tone(rng)
        arm = pick(rng, [limbs.draw_limb(rng, skin, 70, 400), limbs.draw_sleeve(rng, 85, 400)])
        parts = [limbs.draw_hand(rng, skin, self._library), arm]
        if rng.random() < 0.25:  # in light so flat that they have no shading
            flat = [(ink.filled(p.pixels.shape[1], len(p.pixels), skin), p) for p in parts]
            parts = [
                Sprite.cut(c, p.pixels[..., 3].copy(), p.width_mm, p.length_mm) for c, p in flat
            ]
        return [(parts[0], at), (parts[1], at.moved(0, 255))]

    def _lay(
        self, canvas: Image, groups: list[Group], backs: list[Image], view: Matrix, shadow: Shadow
    ) -> tuple[list[SceneCard], list[Course]]:
        rng = self._rng
        faces, shares = pick(rng, pick(rng, self._faces)), rng.dirichlet([3] * len(backs))
        widths = (
            rng.uniform(56, 64, len(backs) + 1) if rng.random() < 0.4 else [rng.uniform(56, 64)] * 9
        )
        tint = ink.hsv(rng.random(), rng.uniform(0.1, 0.6), 1) if rng.random() < 0.15 else None
        rim, softness = rng.uniform(0, 0.7), pick(rng, [0, 0.5, 0.8])
        uneven, runs = pick(rng, [0, 0.01, 0.04]), pick(rng, [0, 0, 0.5, 0.9])
        cards, courses, deck = [], [], 0
        for row, group in enumerate(groups):
            outlines: list[Points] = []
            for card in group.cards:
                if not (rng.random() < runs or (group.one_deck and outlines)):
                    deck = int(rng.choice(len(backs), p=shares))
                whose = NO_DECK if card.face_up else deck
                outline = _outline(card, widths[whose], group.sideways)
                corners = project(view, outline)
                outlines += [outline] * card.counted
                if (corners.max(0) < 0).any() or (corners.min(0) > ROW_SCENE_PX).any():
                    continue
                picture = (
                    _tinted(faces[DECK[pick(rng, DEALT)]], tint) if card.face_up else backs[deck]
                )
                picture = cv2.GaussianBlur(picture, (3, 3), softness) if softness else picture
                sprite = card_sprite(picture, widths[whose], rim, 1 - abs(rng.normal(0, uneven)))
                lift = math.exp(rng.normal(0, 10 * uneven))  # a bent card casts more shadow
                own = Shadow(min(0.9, shadow.darkness * lift), shadow.offset_px, shadow.softness_px)
                paint(canvas, sprite, card.pose.moved(0, 0, pick(rng, [0, math.pi])), view, own)
                cards.append(
                    SceneCard(corners, whose, row, group.sideways, card.counted, card.beneath)
                )
            edges = [*(outline[:2] for outline in outlines), outlines[-1][[3, 2]]]
            courses.append(_course(np.array(edges)[::-1], view).reversed())
        return cards, courses


def _tinted(face: Image, tint: ink.Color | None) -> Image:
    if tint is None:
        return face
    colored = ink.filled(*CARD_ART_PX, (255, 255, 255))
    colored[6:-6, 6:-6] = tint
    return cv2.multiply(face, colored, scale=1 / 255)


def _outline(card: Lying, width_mm: float, sideways: bool) -> Points:
    return np.roll(card.pose.corners(width_mm, CARD_LENGTH_MM), 1 if sideways else 2, 0)


def _course(edges: Points, view: Matrix) -> Course:
    """Smoothly through some edges, each of which runs downward as they follow to the right."""
    middles, rungs = edges.mean(1), (edges[:, 1] - edges[:, 0]) / 2
    normals = rungs[:-1, ::-1] * (1, -1) / np.linalg.norm(rungs[:-1], axis=1, keepdims=True)
    along = np.r_[0, np.cumsum(np.abs((np.diff(middles, axis=0) * normals).sum(1)) + 0.01)]
    places = np.linspace(0, along[-1], 2 + int(along[-1] / COURSE_STEP_MM))
    even = np.stack([np.interp(places, along, axis) for axis in np.c_[middles, rungs].T], 1)
    line = np.linspace(even[0], even[-1], len(even)) * (1, 1, 0, 0)
    smooth = line + gaussian_filter1d(even - line, COURSE_SMOOTHING_MM / COURSE_STEP_MM, 0)
    return Course(smooth[:, :2], smooth[:, 2:]).mapped(view)
