"""A timeline played by whole people, as a webcam sees it.

People are nearer than the focus, so they are painted at half size, over the table and its cards.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.capture.frames import Decoded
from referee.lab.simulation.art import ink, surfaces
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.film.tabletop import BLUR_PX, TablePicture, bare_table
from referee.lab.simulation.film.veil import Veil, Window, clearness, moving
from referee.lab.simulation.film.webcam import Sensor, WebcamKind
from referee.lab.simulation.people.cast import Cast
from referee.lab.simulation.people.figure import BodyPart, Part, on_table, outlines
from referee.lab.simulation.people.looks import Looks
from referee.lab.simulation.play.timeline import Lying, Stroke
from referee.lab.simulation.props import Deck
from referee.lab.simulation.sprites import Shadow
from referee.table.geometry import CARD_LENGTH_MM, Image, Points

POSED_FRAMES = 128  # for which everyone is posed at once

Patch = tuple[Window, Image]


class LifelikeCamera:
    """Frames must be asked for in order of time."""

    def __init__(self, seed: int, cast: Cast, decks: list[Deck], webcam: WebcamKind) -> None:
        rng = np.random.default_rng([seed, 6])
        self._cast, self._decks, self._webcam = cast, decks, webcam
        self._timeline, self._venue = cast.timeline, cast.timeline.venue
        width, height = self._venue.size
        self._half = width // 2, height // 2
        across, down = np.ptp(self._venue.edge, axis=0).astype(int).tolist()
        if rng.random() < 0.25:
            surface = surfaces.draw_surface(rng, across, down, Library())
        else:
            surface = ink.pick(rng, [surfaces.wood, surfaces.felt])(rng, across, down)
        floor = cv2.resize(surfaces.draw_surface(rng, 320, 180, Library()) // 2, (width, height))
        bare = bare_table(self._venue, surface, floor)
        card_shadow = Shadow(rng.uniform(0.15, 0.4), (0.5, 0.7))
        self._table = TablePicture(self._timeline, decks, bare, card_shadow)
        self._looks = [Looks(person, cv2.mean(surface)[:3]) for person in cast.people]
        self._lamps = [
            (np.array([*rng.normal(0, 550, 2), rng.uniform(1100, 1900)]), rng.uniform(0.12, 0.3))
            for _ in range(2)
        ]
        self._sensor = Sensor(rng, webcam, self._venue.size)
        self._planes = _planes(self._sensor.colored(bare))
        self._canvas = [plane.copy() for plane in self._planes]
        self._colored: dict[int, Image] = {}
        self._still: dict[Stroke, list[tuple[Patch | None, Patch | None]]] = {}

    def frames(self, until_s: float) -> Iterator[Decoded]:
        return self.frames_at(np.arange(int(until_s * self._webcam.fps)) / self._webcam.fps)

    def frames_at(self, times: Points) -> Iterator[Decoded]:
        for first in range(0, len(times), POSED_FRAMES):
            yield from self._frames(times[first : first + POSED_FRAMES])

    def picture(self, t: float) -> Image:
        return next(self._frames(np.array([t]))).picture

    def _frames(self, times: Points) -> Iterator[Decoded]:
        figures = self._cast.figures(times)
        parts = [part for figure in figures for part in figure]
        looks = [look for look, figure in zip(self._looks, figures, strict=True) for _ in figure]
        (opened, closed), shadows = self._sweeps(parts, times), self._shadows(parts)
        swept = np.concatenate([opened, closed], -2)
        in_picture = ((swept.max(-2) > 0) & (swept.min(-2) < self._half)).all(-1)
        shown = (in_picture & np.transpose([part.shows for part in parts])).tolist()
        for moment, t in enumerate(times.tolist()):
            table = self._table_at(t)
            veil = Veil(self._half, [(corners[moment], dark) for corners, dark in shadows])
            still, self._still = self._still, {}
            for what in self._upward(parts, shown[moment], moment, t):
                if isinstance(what, Stroke):
                    self._paint_cards(what, t, still.get(what), table, veil)
                    continue
                picture = self._in_color(looks[what].picture(parts[what], moment))
                if patch := moving(veil.size, picture, opened[moment, what], closed[moment, what]):
                    veil.cover(*patch)
            yield Decoded(t, self._sensor.exposed(t, table, veil.pixels))

    def _table_at(self, t: float) -> list[Image]:
        """Planes to paint on."""
        for window in self._table.advance(t):
            halved = tuple(slice(side.start // 2, side.stop // 2) for side in window)
            fresh = _planes(self._sensor.colored(self._table.laid[window]))
            for plane, at, patch in zip(self._planes, (window, halved, halved), fresh, strict=True):
                plane[at] = patch
        for canvas, plane in zip(self._canvas, self._planes, strict=True):
            np.copyto(canvas, plane)
        return self._canvas

    def _in_color(self, sprite: Image) -> Image:
        if id(sprite) not in self._colored:
            self._colored[id(sprite)] = self._sensor.colored(sprite)
        return self._colored[id(sprite)]

    def _sweeps(self, parts: Sequence[Part], times: Points) -> tuple[Points, Points]:
        """Each part's corners on the veil, as the shutter opens and as it closes."""
        earlier = [part for f in self._cast.figures(times - 1 / self._webcam.fps) for part in f]
        now, before = (
            self._venue.pixels(outlines(p, self._venue.lens)) / 2 for p in (parts, earlier)
        )
        half_sweep = (now - before) * self._webcam.shutter_s * self._webcam.fps / 2
        return now - half_sweep, now + half_sweep

    def _upward(
        self, parts: Sequence[Part], shown: Sequence[bool], moment: int, t: float
    ) -> list[int | Stroke]:
        """The parts' indices, and the strokes that carry cards, from the lowest to the highest."""
        things: list[tuple[float, int | Stroke]] = [
            (flight.height_mm(t), flight) for flight in self._timeline.flying(t)
        ]
        for index, part in enumerate(parts):
            height_mm = part.height_mm.item(moment)
            if shown[index]:
                things.append((height_mm, index))
            if part.limb and part.kind is BodyPart.HAND and part.limb.grip.holding[moment]:
                stroke = part.limb.arm.stroke(t)
                things.append((height_mm + (0.25 if stroke.palm else -0.25), stroke))
        return [thing for _, thing in sorted(things, key=lambda pair: pair[0])]

    def _shadows(self, parts: Sequence[Part]) -> list[tuple[Points, float]]:
        # A hand's picture has room to spare around it.
        shares = np.array([0.65 if part.kind is BodyPart.HAND else 1 for part in parts])
        casting = [part.kind is not BodyPart.THUMB for part in parts]
        shadows = []
        for lamp, darkness in self._lamps:
            corners = self._venue.pixels(outlines(parts, lamp)) / 2
            middles = corners.mean(-2, keepdims=True)
            shrunk = middles + (corners - middles) * shares[:, None, None]
            shadows.append((shrunk[:, casting], darkness))
        return shadows

    def _paint_cards(
        self,
        stroke: Stroke,
        t: float,
        as_before: list[tuple[Patch | None, Patch | None]] | None,
        table: list[Image],
        veil: Veil,
    ) -> None:
        """A card in the air needs every pixel, so it goes on the table, under a cut in the veil."""
        half_s = self._webcam.shutter_s / 2
        moments = zip(stroke.cards(t - half_s), stroke.cards(t + half_s), strict=True)
        cards = as_before or [self._card(pair, stroke.height_mm(t)) for pair in moments]
        if t - half_s > stroke.end:
            self._still[stroke] = cards
        for sharp, halved in cards:
            if sharp:
                _lay(table[0], *sharp, channel=0)
            if halved:
                _lay(table[1], *halved, channel=1)
                _lay(table[2], *halved, channel=2)
                veil.cut(*halved)

    def _card(
        self, moments: Sequence[Lying], height_mm: float
    ) -> tuple[Patch | None, Patch | None]:
        """At full size and at half, from where it is as the shutter opens and as it closes."""
        venue, sprite = self._venue, self._decks[moments[0].piece.deck].sprite(moments[0])
        flat = np.array([m.pose.corners(sprite.width_mm, CARD_LENGTH_MM) for m in moments])
        raised = np.dstack([flat, np.full((2, 4), height_mm)])
        opened, closed = venue.pixels(on_table(raised, venue.lens))
        pixels = self._in_color(sprite.pixels)
        sharp = moving(venue.size, pixels, opened, closed)
        return (
            sharp and (sharp[0], cv2.GaussianBlur(sharp[1], (3, 3), BLUR_PX)),
            moving(self._half, pixels, opened / 2 - 0.25, closed / 2 - 0.25),
        )


def _planes(colored: Image) -> list[Image]:
    luma, *colors = cv2.split(colored)
    return [luma, *(cv2.resize(c, None, fx=0.5, fy=0.5) for c in colors)]


def _lay(plane: Image, window: Window, patch: Image, channel: int) -> None:
    region = plane[window]
    cv2.multiply(region, clearness(patch, 1), region, 1 / 255)
    cv2.add(region, cv2.extractChannel(patch, channel), region)
