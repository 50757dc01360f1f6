"""A timeline played by whole people, as a webcam sees it.

People are nearer than the focus, so they are painted at half size, over the table and its cards.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.capture.frames import Still
from referee.lab.simulation.art import ink, surfaces
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.film.tabletop import BLUR_PX, TablePicture, bare_table
from referee.lab.simulation.film.veil import Veil, clearness, moving
from referee.lab.simulation.film.webcam import Sensor, WebcamKind
from referee.lab.simulation.people.cast import Cast
from referee.lab.simulation.people.figure import BodyPart, Part, on_table, outlines
from referee.lab.simulation.people.looks import Looks
from referee.lab.simulation.play.timeline import Stroke
from referee.lab.simulation.props import Deck
from referee.lab.simulation.sprites import Shadow
from referee.table.geometry import CARD_LENGTH_MM, Image, Points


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
        self._last: tuple[float, Points] | None = None

    def frames(self, until_s: float) -> Iterator[Still]:
        for number in range(int(until_s * self._webcam.fps)):
            t = number / self._webcam.fps
            yield Still(t, self.picture(t))

    def picture(self, t: float) -> Image:
        figures = self._cast.figures(t)
        parts = [part for figure in figures for part in figure]
        looks = [look for look, figure in zip(self._looks, figures, strict=True) for _ in figure]
        opened, closed = self._sweeps(parts, t)
        table, veil = self._table.at(t), Veil(self._half, self._shadows(parts))
        for what in self._upward(parts, t):
            if isinstance(what, Stroke):
                self._paint_cards(what, t, table, veil)
            elif patch := moving(
                veil.size, looks[what].picture(parts[what]), opened[what], closed[what]
            ):
                veil.cover(*patch)
        return self._sensor.exposed(t, table, veil.pixels)

    def _sweeps(self, parts: Sequence[Part], t: float) -> tuple[Points, Points]:
        """Each part's corners on the veil, as the shutter opens and as it closes."""
        now = self._venue.pixels(outlines(parts, self._venue.lens)) / 2
        (then, before), self._last = self._last or (t - 1, now), (t, now)
        half_sweep = (now - before) * self._webcam.shutter_s / 2 / max(t - then, 1e-3)
        return now - half_sweep, now + half_sweep

    def _upward(self, parts: Sequence[Part], t: float) -> list[int | Stroke]:
        """The parts' indices, and the strokes that carry cards, from the lowest to the highest."""
        things: list[tuple[float, int | Stroke]] = [
            (flight.height_mm(t), flight)
            for flight in self._timeline.flights
            if flight.start <= t < flight.end
        ]
        for index, part in enumerate(parts):
            stroke = part.limb.arm.stroke(t) if part.limb else None
            palmed = bool(stroke and stroke.piece and stroke.palm)
            if part.kind is not BodyPart.THUMB or palmed:
                things.append((part.height_mm, index))
            if stroke and part.kind is BodyPart.HAND:
                things.append((part.height_mm + (0.25 if palmed else -0.25), stroke))
        return [thing for _, thing in sorted(things, key=lambda pair: pair[0])]

    def _shadows(self, parts: Sequence[Part]) -> list[tuple[Points, float]]:
        # A hand's picture has room to spare around it.
        shares = np.array([0.65 if part.kind is BodyPart.HAND else 1 for part in parts])[
            :, None, None
        ]
        shadows = []
        for lamp, darkness in self._lamps:
            corners = self._venue.pixels(outlines(parts, lamp)) / 2
            middles = corners.mean(1, keepdims=True)
            shadows.append((middles + (corners - middles) * shares, darkness))
        return shadows

    def _paint_cards(self, stroke: Stroke, t: float, table: Image, veil: Veil) -> None:
        """A card in the air needs every pixel, so it goes on the table, under a cut in the veil."""
        venue, half_s = self._venue, self._webcam.shutter_s / 2
        for moments in zip(stroke.cards(t - half_s), stroke.cards(t + half_s), strict=True):
            sprite = self._decks[moments[0].piece.deck].sprite(moments[0])
            flat = np.array([m.pose.corners(sprite.width_mm, CARD_LENGTH_MM) for m in moments])
            raised = np.dstack([flat, np.full((2, 4), stroke.height_mm(t))])
            opened, closed = venue.pixels(on_table(raised, venue.lens))
            if card := moving(venue.size, sprite.pixels, opened, closed):
                region, patch = table[card[0]], cv2.GaussianBlur(card[1], (3, 3), BLUR_PX)
                cv2.multiply(region, clearness(patch, 3), region, 1 / 255)
                cv2.add(region, cv2.cvtColor(patch, cv2.COLOR_BGRA2BGR), region)
            if hole := moving(veil.size, sprite.pixels, opened / 2, closed / 2):
                veil.cut(*hole)
