"""Generated decks: the 52 faces in one random style."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto

import cv2
import numpy as np

from referee.game.cards import ACE, DECK, JACK, Card, Suit
from referee.lab.simulation.art import ink
from referee.lab.simulation.art.editions import ENGLISH, Edition
from referee.lab.simulation.art.figures import draw_figure, draw_view
from referee.lab.simulation.art.ink import Color, Rng, pick, resized, stamp
from referee.lab.simulation.art.library import CARD_ART_PX, Library
from referee.lab.simulation.art.pips import draw_emblem, draw_pips
from referee.table.geometry import Image, Point

WIDTH, HEIGHT = CARD_ART_PX
FOUR = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
SIX = [*FOUR, (-1.0, 0.0), (1.0, 0.0)]
EIGHT = [*FOUR, *((x, y / 3) for x, y in FOUR)]
PIP_SPOTS: dict[int, list[Point]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: FOUR,
    5: [*FOUR, (0, 0)],
    6: SIX,
    7: [*SIX, (0, -0.5)],
    8: [*SIX, (0, -0.5), (0, 0.5)],
    9: [*EIGHT, (0, 0)],
    10: [*EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


class Cut(Enum):
    STANDARD = auto()
    JUMBO = auto()  # large indices around a small panel of pips
    INDEX_ONLY = auto()  # giant indices and no pips


INDEX_HEIGHTS_PX = {Cut.STANDARD: (15, 24), Cut.JUMBO: (24, 40), Cut.INDEX_ONLY: (40, 60)}


class GeneratedDeck(Mapping[Card, Image]):
    """Faces are drawn when first asked for, and don't depend on the order of asking."""

    def __init__(
        self, rng: Rng, library: Library, cut: Cut | None = None, edition: Edition = ENGLISH
    ) -> None:
        self._library, self.edition = library, edition
        self._seed = int(rng.integers(2**32))
        self._drawn: dict[Card, Image] = {}
        self._cut = cut or pick(rng, [Cut.STANDARD] * 5 + [Cut.JUMBO] * 4 + [Cut.INDEX_ONLY] * 2)
        self._font = pick(rng, library.fonts)
        self._bold = pick(rng, [0, 0, 1, 1, 2])
        from_font = library.pip_fonts and rng.random() < 0.3
        self._pips = draw_pips(rng, pick(rng, library.pip_fonts) if from_font else None)
        if edition.strange_suits:
            self._pips = {suit: draw_emblem(rng) for suit in Suit}
        self._paper = ink.paper_color(rng)
        self._red = ink.hsv(rng.uniform(-0.04, 0.025), rng.uniform(0.6, 1), rng.uniform(0.6, 1))
        self._black = ink.hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.25))
        self._four_indices = rng.random() < 0.45
        self._donor = None
        if donors := library.printed_decks + library.photographed_decks * 5:
            self._donor = pick(rng, donors) if rng.random() < 0.85 else None
        self._index_height = rng.uniform(*INDEX_HEIGHTS_PX[self._cut])
        self._index_width = self._index_height * rng.uniform(0.48, 0.8)
        self._index_pip = self._index_width * rng.uniform(0.8, 1.15)
        self._margin = rng.uniform(3, 8), rng.uniform(6, 12)
        self._pip_beside = self._cut != Cut.STANDARD and rng.random() < (
            0.5 if self._cut == Cut.INDEX_ONLY else 0.1
        )
        standard = self._cut == Cut.STANDARD
        inset = self._margin[0] + self._index_width * rng.uniform(0.6, 1.05) + 2
        self._panel = round(min(inset, 34)), round(rng.uniform(12, 22 if standard else 36))
        self._pip_size = (WIDTH - 2 * self._panel[0]) * rng.uniform(0.27, 0.43)
        self._framed = rng.random() < (0.12 if standard else 0.6)
        tint = ink.hsv(pick(rng, [0.14, 0.14, rng.random()]), rng.uniform(0.05, 0.35), 0.96)
        self._tint = tint if rng.random() < 0.6 else self._paper
        self._frame = pick(rng, [self._black, self._black, ink.any_color(rng)])
        self._figure_inset = self._panel
        if edition.outer_frame and standard:
            inset = int(rng.integers(7, 12))
            self._figure_inset, self._margin = (inset, inset), (inset + 1, inset + 2)

    def __iter__(self) -> Iterator[Card]:
        return iter(DECK)

    def __len__(self) -> int:
        return len(DECK)

    def __getitem__(self, card: Card) -> Image:
        if card not in self._drawn:
            rng = np.random.default_rng([self._seed, DECK.index(card)])
            self._drawn[card] = self._draw(rng, card)
        return self._drawn[card]

    def joker(self, rng: Rng) -> Image:
        face = ink.filled(WIDTH, HEIGHT, self._paper)
        face[35:-35, 28:-28] = draw_figure(rng, WIDTH - 56, HEIGHT - 70, self._paper)
        color = pick(rng, [self._red, self._black])
        size = rng.uniform(9, 15)
        for row, letter in enumerate("JOKER"):
            mask = resized(ink.lettering(letter, self._font, self._bold), size * 0.8, size)
            _stamp_both_ends(face, mask, 12, 14 + row * (size + 2), color)
        return face

    def star_joker(self, rng: Rng) -> Image:
        """It has an emblem where an index would be, and may have a large one like an ace's pip."""
        face, emblem = ink.filled(WIDTH, HEIGHT, self._paper), draw_emblem(rng, star=True)
        color, size = pick(rng, [self._red, self._black]), rng.uniform(12, 26)
        if rng.random() < 0.5:
            face[30:-30, 24:-24] = draw_figure(rng, WIDTH - 48, HEIGHT - 60, self._paper)
        else:
            large = rng.uniform(30, 85)
            stamp(face, resized(emblem, large, large), WIDTH / 2, HEIGHT / 2, color)
        for x in (5 + size / 2, WIDTH - 5 - size / 2)[: 1 + self._four_indices]:
            _stamp_both_ends(face, resized(emblem, size, size), x, 9 + size / 2, color)
        return face

    def _draw(self, rng: Rng, card: Card) -> Image:
        face = ink.filled(WIDTH, HEIGHT, self._paper)
        color = self.edition.inks.get(card.suit, self._red if card.suit.red else self._black)
        pictured = card.rank >= JACK or (card.rank == ACE and self.edition.pictured_aces)
        x, y = self._figure_inset if pictured else self._panel
        if self._cut == Cut.INDEX_ONLY:
            if self._framed:  # a maker's mark or a bar code
                mark = ink.noise(rng, 30, 24, 1.5, pick(rng, [2, 50])) > 0
                stamp(face, mark * np.uint8(220), WIDTH / 2, HEIGHT / 2, self._black)
        else:
            if self._framed:
                face[y:-y, x:-x] = self._tint
            if card.rank >= JACK:
                self._court(rng, face, card, color)
            elif pictured:
                self._scenic_ace(rng, face, card, color)
            elif card.rank == ACE:
                self._ace(rng, face, card, color)
            else:
                self._spots(face, card, color)
            if card.rank >= JACK and self._figure_inset != self._panel:
                self._clear_corners(face, card, color)
            if self._framed or (pictured and self._seed % 4):
                cv2.rectangle(face, (x, y), (WIDTH - x - 1, HEIGHT - y - 1), self._frame)
        self._indices(face, card, color)
        return face

    def _pip(self, suit: Suit, width: float) -> Image:
        return resized(self._pips[suit], width * (0.9 if suit == "D" else 1), width * 1.15)

    def _spots(self, face: Image, card: Card, color: Color) -> None:
        pip = self._pip(card.suit, self._pip_size)
        across = WIDTH / 2 - self._panel[0] - self._pip_size / 2 - 2
        down = HEIGHT / 2 - self._panel[1] - self._pip_size * 0.6 - 3
        spots = EIGHT if card.rank == 8 and self._seed % 7 == 0 else PIP_SPOTS[card.rank]
        for x, y in spots:
            mask = pip[::-1] if y > 0 else pip
            stamp(face, mask, WIDTH / 2 + x * across, HEIGHT / 2 + y * down, color)

    def _ace(self, rng: Rng, face: Image, card: Card, color: Color) -> None:
        if rng.random() > (0.85 if card.suit == Suit.SPADES else 0.15):
            pip = self._pip(card.suit, self._pip_size * pick(rng, [1, 1, rng.uniform(1, 2.4)]))
            stamp(face, pip, WIDTH / 2, HEIGHT / 2, color)
            return
        size = rng.uniform(0.55, 1.05) * (WIDTH - 2 * self._panel[0])
        middle = WIDTH / 2, HEIGHT / 2 - rng.uniform(0, 14)
        if rng.random() < 0.4:  # a wreath
            side = int(size * rng.uniform(1.1, 1.4))
            radius = np.hypot(*np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j])
            outline = radius < 0.85 + 0.1 * ink.noise(rng, side, side, 8)
            wreath = ink.filigree(rng, side, side, rng.uniform(3, 8)) * outline
            stamp(face, wreath * rng.uniform(120, 255), *middle, color)
            stamp(face, self._pip(card.suit, size * 0.9), *middle, self._paper)
            size *= 0.8
        stamp(face, self._pip(card.suit, size), *middle, color)
        inner = self._pip(card.suit, size * rng.uniform(0.4, 0.92))
        scrolls = ink.filigree(rng, inner.shape[1], inner.shape[0], rng.uniform(4, 14))
        stamp(face, inner * (scrolls if rng.random() < 0.8 else 1), *middle, self._paper)
        if rng.random() < 0.4:
            core = self._pip(card.suit, size * rng.uniform(0.25, 0.6))
            stamp(face, core, *middle, pick(rng, [color, self._paper]))
        rows = [middle[1] + size * 0.6 + 6 + 8 * line for line in range(rng.integers(0, 5))]
        for y in rows + [middle[1] - size * 0.6 - 12] * (rng.random() < 0.5):
            writing = ink.word(rng, pick(rng, self._library.fonts), int(rng.integers(5, 16)))
            height = rng.uniform(3, 7) if y > middle[1] else rng.uniform(6, 16)
            stamp(face, resized(writing, rng.uniform(30, 80), height), WIDTH / 2, y, color)

    def _scenic_ace(self, rng: Rng, face: Image, card: Card, color: Color) -> None:
        x, y = self._figure_inset
        panel = face[y:-y, x:-x]
        height, width = panel.shape[0] // 2, panel.shape[1]
        for half in (panel[:height], panel[::-1, ::-1][:height]):
            half[:] = draw_view(rng, width, height, self._paper, self._library)
        if rng.random() < 0.75:
            radius = int(rng.integers(12, 26))
            for shade, thickness in ((self._paper, -1), (self._black, 1)):
                cv2.circle(face, (WIDTH // 2, HEIGHT // 2), radius, shade, thickness, cv2.LINE_AA)
            stamp(face, self._pip(card.suit, radius * 1.3), WIDTH / 2, HEIGHT / 2, color)

    def _court(self, rng: Rng, face: Image, card: Card, color: Color) -> None:
        x, y = self._figure_inset
        panel = face[y:-y, x:-x]
        height, width = panel.shape[:2]
        if self.edition.large_figures and (figure := self._large_figure(rng, card)) is not None:
            white = np.percentile(figure, 92, axis=(0, 1)).clip(150)
            panel[:] = (resized(figure, width, height) / white * panel).clip(0, 255)
        elif self._donor:
            # Now and then the wrong figure, so that the reader learns to trust the index.
            rank = card.rank if rng.random() < 0.75 else int(rng.integers(JACK, JACK + 3))
            figure = resized(self._donor[Card(rank, card.suit)][18:-18, 23:-23], width, height)
            figure = figure[:, ::-1] if rng.random() < 0.3 else figure
            white = np.percentile(figure, 92, axis=(0, 1)).clip(150)
            panel[:] = (figure / white * panel).clip(0, 255)
        else:
            half = draw_figure(rng, width, height, tuple(map(float, panel[0, 0])))[: height // 2]
            panel[: height // 2], panel[-(height // 2) :] = half, half[::-1, ::-1]
            size = self._pip_size * 0.8
            _stamp_both_ends(
                face, self._pip(card.suit, size), x + size * 0.6, y + size * 0.7, color
            )

    def _large_figure(self, rng: Rng, card: Card) -> Image | None:
        """A whole figure, or the head and the chest of a double one, in any inks."""
        library = self._library
        decks = [*library.figures * 3, *(deck for deck, _ in library.foreign_decks)]
        if not (decks := [*decks, *library.printed_decks]):
            return None
        deck = decks[self._seed % len(decks)]
        court = deck[Card(int(rng.integers(JACK, JACK + 3)), card.suit)]
        bottom = HEIGHT - 18 if any(deck is d for d in library.figures) and self._seed % 3 else 110
        inks = rng.permutation(3) if self._seed % 5 < 2 else np.arange(3)
        figure = court[int(rng.integers(4, 18)) : bottom, 24:-24, inks]
        return np.ascontiguousarray(figure[:, :: pick(rng, [1, -1])])

    def _clear_corners(self, face: Image, card: Card, color: Color) -> None:
        """A figure that fills the card leaves room for the index, and for a large pip beside it."""
        x, y = self._figure_inset
        wide, size = self._index_width * 1.5, self._pip_size * 0.8
        room = np.full((round(self._index_height * 1.9), round(wide)), 255, np.uint8)
        for across in (x + wide / 2, WIDTH - x - wide / 2):
            _stamp_both_ends(face, room, across, y + len(room) / 2, self._paper)
        for ink_color, grown in ((self._paper, 1.3), (color, 1)):
            pip = self._pip(card.suit, size * grown)
            _stamp_both_ends(face, pip, x + wide + size / 2, y + size * 0.8, ink_color)

    def _indices(self, face: Image, card: Card, color: Color) -> None:
        printed = self.edition.marks[card.rank - 1]
        glyph = ink.lettering(printed, self._font, self._bold)
        shape = min(1.25, 0.25 + 0.95 * glyph.shape[1] / glyph.shape[0])
        width, height, cutting = self._index_width, self._index_height, self.edition.cutting
        if cutting and printed:
            glyph = cutting.cut(printed, glyph)
            if self._cut == Cut.STANDARD:
                width, height = width * cutting.scale[0], height * cutting.scale[1]
        glyph = resized(glyph, width * shape, height * (1.1 if printed == "Q" else 1))
        pip = self._pip(card.suit, self._index_pip)
        x, y = self._margin[0] + width * 0.58, self._margin[1] + height / 2
        if self._pip_beside:
            marks = [(glyph, x, y), (pip, WIDTH - x, y)]
        else:
            marks = [(glyph, x, y), (pip, x, y + height / 2 + pip.shape[0] / 2 + 3)]
            if self._four_indices and self._cut != Cut.INDEX_ONLY:
                marks += [(mask, WIDTH - x, down) for mask, x, down in marks]
            elif self._cut == Cut.INDEX_ONLY and self._four_indices:
                marks.append((self._pip(card.suit, width * 1.1), WIDTH - x - 4, y))
        in_frame = self.edition.outer_frame and self._cut == Cut.STANDARD
        for mask, x, y in () if cutting and in_frame and not cutting.cleared else marks:
            clearing = np.full((mask.shape[0] + 4, mask.shape[1] + 3), 255, np.uint8)
            _stamp_both_ends(face, clearing, x, y, self._paper)
        for mask, x, y in marks:
            _stamp_both_ends(face, mask, x, y, color)


def _stamp_both_ends(face: Image, mask: Image, x: float, y: float, color: Color) -> None:
    stamp(face, mask, x, y, color)
    stamp(face, mask[::-1, ::-1], WIDTH - x, HEIGHT - y, color)
