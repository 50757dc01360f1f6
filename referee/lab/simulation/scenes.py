"""Generated scenes: a corner of a table with piles, spreads, clutter and hands."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from referee.capture.photos import jpeg_of
from referee.game.cards import ACE, DECK, JACK, Card, Suit
from referee.game.indices import Language, marks_of
from referee.lab.simulation import optics
from referee.lab.simulation.arrangements import anywhere, fan, heap, row
from referee.lab.simulation.art import ink, limbs
from referee.lab.simulation.art.backs import back_ink, draw_back
from referee.lab.simulation.art.clutter import draw_clutter
from referee.lab.simulation.art.editions import ENGLISH, Edition
from referee.lab.simulation.art.faces import GeneratedDeck
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Faces, Library
from referee.lab.simulation.art.surfaces import draw_surface, lay_mat, warped
from referee.lab.simulation.labels import A_BACK, NOT_A_CARD, Index, Label, Laid, Scene, label
from referee.lab.simulation.sprites import Shadow, card_sprite, paint
from referee.table.geometry import CARD_LENGTH_MM, Image, Pose, scaling, shared_area

SCENE_PX = 448
SCENE_REACH_MM = 150  # cards are laid this far from the middle of a scene
SCENE_TABLE_MM = 520
# Courts and aces differ most from deck to deck, so they are dealt more often.
DEALT = [
    *range(len(DECK)),
    *(index for index, card in enumerate(DECK) if card.rank == ACE or card.rank >= JACK),
    *[next(i for i, card in enumerate(DECK) if (card.rank, card.suit) == (ACE, Suit.SPADES))] * 2,
]


class _Foreign(dict[Card, Image]):
    def __init__(self, faces: Faces, language: Language) -> None:
        super().__init__(faces)
        self.edition = Edition(tuple(marks_of(language)))


def index_of(deck: Faces, what: int) -> Index | None:
    edition = deck.edition if isinstance(deck, GeneratedDeck | _Foreign) else ENGLISH
    return Index.of(DECK[what], edition) if what < A_BACK else None


class SceneMaker:
    """Makes scenes from one small stock of decks, tables and clutter."""

    SCENES_A_DECK = 16
    CARD_LENGTHS_PX = (84, 122)
    BORDERLESS_SHARE = 0.35  # such neighbours are far the hardest to tell apart

    def __init__(self, rng: Rng, library: Library, scenes: int) -> None:
        self._rng, self._library = rng, library
        generated = [
            GeneratedDeck(rng, library, edition=self._edition())
            for _ in range(1 + scenes // self.SCENES_A_DECK)
        ]
        self._decks: list[list[Faces]] = [list(generated)] * 6
        foreign = [_Foreign(*deck) for deck in library.foreign_decks]
        others = [library.printed_decks] * 2 + [library.photographed_decks] * 2
        self._decks += [list(decks) for decks in (*others, foreign) if decks]
        self._jokers = [*library.jokers, *self._draw_jokers(generated)]
        stock = range(2 + scenes // 4)
        self._surfaces = [draw_surface(rng, SCENE_TABLE_MM, SCENE_TABLE_MM, library) for _ in stock]
        self._clutter = [draw_clutter(rng, library) for _ in range(2 + scenes)]

    def scene(self) -> Scene:
        rng = self._rng
        card_px = rng.uniform(*self.CARD_LENGTHS_PX)
        tilt = math.radians(rng.uniform(0, 48) if rng.random() < 0.4 else rng.uniform(0, 15))
        size = SCENE_PX, SCENE_PX
        scale = card_px / CARD_LENGTH_MM
        view = optics.camera_view(size, scale, tilt, self._angle(), rng.uniform(450, 1500))
        cards = self._cards()
        canvas = self._table(view)
        backs = [card.sprite.pixels for card in cards if card.what == A_BACK]
        if backs and rng.random() < 0.12:  # a mat of the backs' own color
            color = np.median(backs[0][12:-12:4, 12:-12:4, :3], (0, 1)) * rng.uniform(0.75, 1.3)
            canvas = cv2.addWeighted(canvas, 0.08, ink.filled(*size, tuple(color)), 0.92, 0)
        things = [*self._clutter_pieces(pick(rng, [0, 0, 1, 2, 4, 6])), *cards]
        things += self._clutter_pieces(pick(rng, [0] * 7 + [1])) + self._above(cards)
        x, y = rng.normal(0, 0.7, 2)
        shadow = Shadow(
            pick(rng, [0.1, 0.3, 0.5, 0.8]) * rng.random(), (x, y), pick(rng, [3, 3, 5])
        )
        for thing in things:
            paint(canvas, thing.sprite, thing.pose, view, shadow, thing.smear_px)
        labels: list[Label] = [label(t, things[i + 1 :], view) for i, t in enumerate(things)]
        canvas = optics.through_lens(rng, optics.lit(rng, canvas))
        jpeg = jpeg_of(canvas, int(rng.uniform(55, 95)))
        return Scene(jpeg, card_px * math.sqrt(math.cos(tilt)), labels)

    def _edition(self) -> Edition:
        """With no art installed, the scenes are those on which faces are measured."""
        varied = self._library.figures and self._rng.random() < 0.5
        return Edition.random(self._rng) if varied else ENGLISH

    def _draw_jokers(self, decks: list[GeneratedDeck]) -> list[Image]:
        return [deck.joker(self._rng) for deck in decks * 2]

    def _angle(self) -> float:
        return self._rng.uniform(0, 2 * math.pi)

    def _table(self, view: Image) -> Image:
        rng, layers = self._rng, []
        for _ in range(1 if rng.random() < 0.75 else 2):
            placed = view @ anywhere(rng, 40).matrix @ scaling(rng.uniform(0.8, 1.5))
            layers.append(warped(pick(rng, self._surfaces), placed, (SCENE_PX, SCENE_PX)))
        if len(layers) == 2:
            lay_mat(layers[0], layers[1], anywhere(rng, 250).corners(*rng.uniform(250, 600, 2)))
        return layers[0]

    def _clutter_pieces(self, count: int) -> list[Laid]:
        pieces = [pick(self._rng, self._clutter) for _ in range(count)]
        return [Laid(piece, anywhere(self._rng, 190), NOT_A_CARD) for piece in pieces]

    def _above(self, cards: list[Laid]) -> list[Laid]:
        """What is over the table, from the lowest thing up."""
        rng = self._rng
        if rng.random() > 0.22:
            return []
        skin, at = limbs.skin_tone(rng), anywhere(rng, 180)
        arm = limbs.draw_limb(rng, pick(rng, [skin, ink.any_color(rng)]), 70, 300)
        hand = limbs.draw_hand(rng, skin, self._library)
        return [Laid(hand, at, NOT_A_CARD), Laid(arm, at.moved(0, 210), NOT_A_CARD)]

    def _backs(self) -> list[Image]:
        rng = self._rng
        designs = rng.integers(2**32, size=pick(rng, [1, 1, 2, 4])).tolist()
        borderless = rng.random() < self.BORDERLESS_SHARE
        return [
            pick(rng, self._library.backs)
            if self._library.backs and rng.random() < 0.08
            else draw_back(pick(rng, designs), back_ink(rng), self._library, borderless)
            for _ in range(pick(rng, [1, 1, 1, 2, 3, 4]))
        ]

    def _cards(self) -> list[Laid]:
        rng = self._rng
        width, rim, backs = rng.uniform(56, 64), rng.uniform(0, 0.7), self._backs()
        laid: list[Laid] = []
        outlines: list[Image] = []
        for group in self._groups():
            new = [pose.corners(width - 2, CARD_LENGTH_MM - 2) for pose, _ in group]
            if any(shared_area(a, b) for a in new[::-2] for b in outlines):
                continue
            outlines += new[::-2]
            deck = pick(rng, pick(rng, self._decks))
            for pose, face_up in group:
                what = pick(rng, DEALT) if face_up else A_BACK
                picture = deck[DECK[what]] if face_up else pick(rng, backs)
                if face_up and len(group) == 1 and rng.random() < 0.07:
                    what, picture = NOT_A_CARD, pick(rng, self._jokers)
                sprite = card_sprite(picture, width, rim, rng.uniform(0.95, 1.02))
                turned = pose.moved(0, 0, pick(rng, [0, math.pi]))
                laid.append(Laid(sprite, turned, what, index_of(deck, what)))
        return laid

    def _groups(self) -> Iterator[list[tuple[Pose, bool]]]:
        """Groups of cards that touch, each card with whether it is face up."""
        rng = self._rng
        chance = rng.random()
        if chance < 0.05:
            return
        if chance < 0.62:
            yield from self._spreads()
        elif chance < 0.7:
            at, across, down = anywhere(rng, 40), rng.uniform(64, 80), rng.uniform(89, 105)
            for x in (-1.5, -0.5, 0.5, 1.5):
                for y in (-1, 0, 1):
                    pose = at.moved(x * across, y * down, rng.normal(0, 0.03))
                    yield [(pose, rng.random() < 0.85)]
        for _ in range(pick(rng, [2, 6, 12, 12])):
            at, count = anywhere(rng, SCENE_REACH_MM), int(rng.integers(2, 6))
            kinds = [[at]] * 4
            kinds += [heap(rng, at, count, rng.uniform(1, 9), rng.uniform(0, 0.35))] * 3
            kinds += [heap(rng, at, min(count, 3), 22, rng.uniform(0, 0.8))] * 2
            kinds += [
                fan(rng, at, min(count, 3), (30, 62), rng.uniform(80, 400)),
                row(rng, at, 2, (8, 55), rng.random() < 0.6, rng.random() * 2),
                row(rng, at, count, (6, 36), rng.random() < 0.4, rng.random()),
            ]
            poses = pick(rng, kinds)
            yield [(pose, True) for pose in poses]
            if rng.random() < 0.2:
                stack = heap(rng, anywhere(rng, SCENE_REACH_MM), count, rng.uniform(0, 1.6), 0.02)
                yield [(pose, pose is stack[-1] and rng.random() < 0.3) for pose in stack]

    def _spreads(self) -> Iterator[list[tuple[Pose, bool]]]:
        rng = self._rng
        at, sideways, mess = anywhere(rng, 30), rng.random() < 0.45, rng.random() * 1.2
        least = rng.uniform(9, 24)
        steps = least, least + rng.uniform(6, 26)
        pitch = (CARD_LENGTH_MM if sideways else 63) + rng.uniform(5, 45)
        for lane in rng.permutation([-1.5, -0.5, 0.5, 1.5])[: rng.integers(2, 5)]:
            start = at.moved(rng.uniform(-200, -70), lane * pitch, rng.normal(0, 0.04))
            count = int(rng.integers(2, 12))
            if rng.random() < 0.15:
                rows = [fan(rng, start, count, steps, rng.uniform(70, 300))]
            else:
                rows = [row(rng, start, count, steps, sideways, mess)]
                # The table between two rows is strip-shaped, and must not pass for a back.
                taken = math.dist(start.point, rows[0][-1].point) + (63 if sideways else 88)
                after = start.moved(taken + rng.uniform(6, 45), rng.normal(0, 2))
                rows += [row(rng, after, 4, steps, sideways, mess)] * (taken < 260)
            for poses in rows:
                backs = len(poses) - pick(rng, [0, 0, 0, 1, 1, 3])
                yield [(pose, index >= backs) for index, pose in enumerate(poses)]
