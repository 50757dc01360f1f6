"""Scenes from mid-game: cards in the air, under fingers and in cascades, from any deck."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from referee.game.cards import DECK, Suit
from referee.lab.simulation.arrangements import anywhere, fan, row
from referee.lab.simulation.art import limbs
from referee.lab.simulation.art.editions import Edition
from referee.lab.simulation.art.faces import GeneratedDeck
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.labels import NOT_A_CARD, Laid
from referee.lab.simulation.people.fingers import draw_fingers
from referee.lab.simulation.scenes import DEALT, SceneMaker, index_of
from referee.lab.simulation.sprites import Sprite, card_sprite
from referee.table.geometry import Image, Point, Pose


class BusySceneMaker(SceneMaker):
    SCENES_A_DECK = 3  # letters differ more between decks than anything else does

    def __init__(self, rng: Rng, library: Library, scenes: int) -> None:
        super().__init__(rng, library, scenes)
        self._hands = [self._draw_hand() for _ in range(2 + scenes // 10)]

    def _edition(self) -> Edition:
        return Edition.random(self._rng)

    def _draw_jokers(self, decks: list[GeneratedDeck]) -> list[Image]:
        return [*super()._draw_jokers(decks), *(deck.star_joker(self._rng) for deck in decks * 3)]

    def _draw_hand(self) -> tuple[Sprite, Sprite, Sprite]:
        """A hand, its forearm and its thumb."""
        rng, skin = self._rng, limbs.skin_tone(self._rng)
        if rng.random() < 0.5:
            hand = limbs.draw_hand(rng, skin, self._library)
        else:
            picture, alpha = draw_fingers(rng, skin, rng.random())
            part = np.s_[int(alpha.any(1).argmax()) :, :: pick(rng, [1, -1])]
            picture, alpha = picture[part].copy(), alpha[part].copy()
            hand = Sprite.cut(picture, alpha, alpha.shape[1], alpha.shape[0])
        sleeved = rng.random() < 0.4
        arm = limbs.draw_sleeve(rng, 85, 300) if sleeved else limbs.draw_limb(rng, skin, 66, 300)
        return hand, arm, limbs.draw_limb(rng, skin, 22, 75)

    def _groups(self) -> Iterator[list[tuple[Pose, bool]]]:
        rng = self._rng
        if rng.random() < 0.35:  # a layout
            at, pitch = anywhere(rng, 50), rng.uniform(66, 95)
            for place in (-1.5, -0.5, 0.5, 1.5):
                start = at.moved(-110, place * pitch)
                least, count = rng.uniform(13, 24), int(rng.integers(1, 8))
                poses = row(rng, start, count, (least, least + 8), False, rng.random())
                yield [(pose, True) for pose in poses]
        yield from super()._groups()

    def _spreads(self) -> Iterator[list[tuple[Pose, bool]]]:
        if self._rng.random() < 0.2:
            yield from super()._spreads()

    def _above(self, cards: list[Laid]) -> list[Laid]:
        rng, things = self._rng, []
        for _ in range(pick(rng, [0, 0, 1, 1, 2]) if cards else 0):
            under, (x, y) = pick(rng, cards).pose, rng.normal(0, 22, 2)
            at = under.moved(x, y, self._angle())
            things += self._hand(pick(rng, self._hands), at, self._smear())
        for _ in range(pick(rng, [0, 1, 1, 2, 3])):
            things += self._held()
        return things

    def _smear(self) -> Point:
        """An arm crosses a metre a second, and a shutter is open for up to a thirtieth."""
        length, turn = pick(self._rng, [0, 2, 5, 9]) * self._rng.exponential(), self._angle()
        return min(length, 26) * math.cos(turn), min(length, 26) * math.sin(turn)

    @staticmethod
    def _hand(parts: tuple[Sprite, Sprite, Sprite], tips: Pose, smear: Point) -> list[Laid]:
        hand, arm, _ = parts
        return [
            Laid(hand, tips.moved(0, hand.length_mm / 2), NOT_A_CARD, smear_px=smear),
            Laid(arm, tips.moved(0, hand.length_mm + 125), NOT_A_CARD),
        ]

    def _held(self) -> list[Laid]:
        """A card that is carried or tossed, or a fan. It is nearer the lens, and may be tilted."""
        rng, at, smear = self._rng, anywhere(self._rng, 130), self._smear()
        fanned, deck = rng.random() < 0.25, pick(rng, pick(rng, self._decks))
        count = int(rng.integers(2, 6)) if fanned else 1
        across, down = (1 + rng.random() ** 2 * 0.3) * np.cos(
            rng.normal(0, 0.33, 2).clip(-0.9, 0.9)
        )
        cards = []
        for pose in fan(rng, at, count, (8, 22), rng.uniform(35, 90)):
            what = pick(rng, DEALT)
            picture = deck[DECK[what]]
            if DECK[what].suit is Suit.DIAMONDS and rng.random() < 0.1:
                picture = picture[..., ::-1].copy()  # as in a four-color deck
            flat = card_sprite(
                picture, rng.uniform(56, 64), rng.uniform(0, 0.7), rng.uniform(0.7, 1)
            )
            sprite = replace(flat, width_mm=flat.width_mm * across, length_mm=flat.length_mm * down)
            cards.append(Laid(sprite, pose, what, index_of(deck, what), smear))
        parts = pick(rng, self._hands)
        grip = at.moved(0, 0, rng.normal(0, 0.5) if fanned else self._angle())
        if fanned or rng.random() < 0.25:  # in the palm
            thumb = Laid(parts[2], grip.moved(0, rng.uniform(35, 60)), NOT_A_CARD, smear_px=smear)
            return [*self._hand(parts, grip.moved(0, -10), smear), *cards, thumb]
        fingers = self._hand(parts, grip.moved(rng.normal(0, 12), rng.uniform(-15, 35)), smear)
        return cards + fingers * (rng.random() < 0.85)
