"""People posed at random, for the people model to learn from. They play no game."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from referee.game.cards import DECK
from referee.lab.simulation.art import limbs
from referee.lab.simulation.art.ink import Color, Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.body import ArmPose, Body, pointing
from referee.lab.simulation.people.figure import BodyPart, on_table, outlines, parts_of
from referee.lab.simulation.people.looks import Looks
from referee.lab.simulation.people.motion import Motion
from referee.lab.simulation.people.person import Sitter
from referee.lab.simulation.people.skeleton import Limb, posture
from referee.lab.simulation.play.timeline import Arm, Piece, Stroke
from referee.lab.simulation.sprites import Sprite
from referee.table.geometry import Image, Points, Pose

POSED_AT_S = 1.0
FAN_SHARE = 0.3
ARM_KINDS = (BodyPart.HAND, BodyPart.THUMB, BodyPart.FOREARM, BodyPart.UPPER_ARM)


class Stuff(Enum):
    ARM = auto()
    BODY = auto()  # a head, shoulders or a trunk
    FACE_UP = auto()  # a card in a hand
    FACE_DOWN = auto()


@dataclass(frozen=True, eq=False)
class Fingers:
    tip: Points
    heading: Points
    holding: bool


@dataclass(frozen=True, eq=False)
class Cutout:
    """One picture, where it appears on the table."""

    stuff: Stuff
    pixels: Image
    corners: Points
    height_mm: float
    smear_mm: Points
    hand: Fingers | None = None


@dataclass(frozen=True, eq=False)
class Cards:
    faces: list[Sprite]
    backs: list[Sprite]

    def held(self, rng: Rng, hand: Fingers, height_mm: float, smear_mm: Points) -> list[Cutout]:
        """One card, or a fan of them."""
        grip = Pose(hand.tip[0], hand.tip[1], pointing(hand.heading))
        turn = pick(rng, [rng.normal(0, 0.3), rng.uniform(0, 7)])
        at = grip.moved(rng.normal(0, 8), rng.uniform(-35, 35), turn)
        stuff = Stuff.FACE_UP if rng.random() < 0.7 else Stuff.FACE_DOWN
        poses, squeeze = [at], rng.uniform(0.75, 1.2, 2)
        if rng.random() < FAN_SHARE:
            pivot = grip.moved(rng.normal(0, 15), rng.uniform(10, 80), rng.normal(0, 0.8))
            turns = np.arange(rng.integers(2, 7)) * rng.uniform(0.1, 0.45)
            poses = [pivot.moved(0, 0, turn).moved(0, -35) for turn in turns - turns.mean()]
            height_mm, squeeze = height_mm + pick(rng, [0, 0.5, 0.5]), squeeze * 1.1
        cards = [pick(rng, self.faces if stuff is Stuff.FACE_UP else self.backs) for _ in poses]
        return [
            Cutout(stuff, card.pixels, pose.corners(*squeeze * (61, 88)), height_mm, smear_mm)
            for card, pose in zip(cards, poses, strict=True)
        ]


class WholePerson:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._person = replace(Sitter.random(rng), matches_table=False)
        self._looks = Looks(self._person, (0, 0, 0))
        self._other_hand = limbs.draw_hand(rng, self._looks.skin, library)
        self.color: Color = self._looks.cloth

    def reaching(self, rng: Rng, spot: Points, lens: Points, cards: Cards) -> list[Cutout]:
        """With one hand at `spot`, and the other near the body or lying on the table."""
        side = pick(rng, [1, 1, -1])
        seat = Pose(spot[0], spot[1], rng.uniform(0, 7)).moved(
            rng.normal(0, 220), rng.uniform(-250, 520)
        )
        other = seat.moved(-side * rng.uniform(0, 260), pick(rng, [260, rng.uniform(-130, 300)]))
        arms = [_arm(rng, side, Pose(*spot)), _arm(rng, -side, other)]
        person = replace(self._person, elbows_out=rng.random(), slouch_mm=rng.uniform(20, 220))
        parts = parts_of(posture(person, seat, [*map(Motion, arms)], POSED_AT_S), person.size)
        stout, other_hands = rng.uniform(0.9, 1.25), rng.random() < 0.45
        parts = [replace(part, half_width_mm=part.half_width_mm * stout) for part in parts]
        smears = {arms[0]: _smear(rng), arms[1]: _smear(rng) / 4}
        shapes = []
        for part, corners in zip(parts, outlines(parts, lens), strict=True):
            stuff = Stuff.ARM if part.kind in ARM_KINDS else Stuff.BODY
            smear = smears[part.limb.arm] if part.limb else np.zeros(2)
            shape = Cutout(stuff, self._looks.picture(part), corners, float(part.height_mm), smear)
            if part.kind is BodyPart.HAND and part.limb:
                shapes += self._hand(rng, shape, part.limb, lens, cards, other_hands)
            elif part.shows:
                shapes.append(shape)
        return shapes

    def _hand(
        self, rng: Rng, shape: Cutout, limb: Limb, lens: Points, cards: Cards, other_hand: bool
    ) -> list[Cutout]:
        tip, wrist = on_table(np.array([limb.tip, limb.wrist]), lens)
        stroke, length = limb.arm.stroke(POSED_AT_S), float(np.linalg.norm(tip - wrist))
        # An empty hand may pinch too, so that only the card tells.
        holding = rng.random() < (0.75 if stroke.piece else 0.12)
        hand = Fingers(tip, (tip - wrist) / length, holding)
        if other_hand:
            x, y = (tip + wrist) / 2 - hand.heading * 15
            middle = Pose(x, y, pointing(hand.heading))
            corners = middle.corners(self._other_hand.width_mm, length + 30)
            shape = replace(shape, pixels=self._other_hand.pixels, corners=corners)
        height_mm = shape.height_mm + (0.25 if stroke.palm else -0.25)
        card = cards.held(rng, hand, height_mm, shape.smear_mm) if holding else []
        return [replace(shape, hand=hand), *card]


class LoneArm:
    """A flat arm, with plainer shapes and wilder clothes than a whole person has."""

    def __init__(self, rng: Rng, library: Library) -> None:
        self._body = Body.random(rng, library)
        self.color: Color = tuple(np.median(self._body.sleeve.pixels[..., :3], (0, 1)).tolist())

    def reaching(self, rng: Rng, spot: Points, lens: Points, cards: Cards) -> list[Cutout]:
        shoulder = Pose(spot[0], spot[1], rng.uniform(0, 7)).moved(0, rng.uniform(350, 800))
        bend = pick(rng, [0, rng.uniform(-0.8, 0.8)])
        reach = ArmPose.toward(spot, np.array(shoulder.point), bend)
        hand = Fingers(reach.tip, reach.heading, holding=rng.random() < 0.45)
        broad, height_mm, smear = rng.uniform(0.9, 1.4), rng.uniform(10, 90), _smear(rng)
        shapes = [
            Cutout(
                *(Stuff.ARM, part.pixels, pose.corners(part.width_mm * broad, part.length_mm)),
                *(height_mm + index, smear / (1 + index), None if index else hand),
            )
            for index, (part, pose) in enumerate(self._body.parts(reach))
        ]
        if rng.random() < 0.1:
            at, head = shoulder.moved(rng.uniform(-200, 200), -230), self._body.head
            corners = at.corners(head.width_mm, head.length_mm)
            shapes.append(Cutout(Stuff.BODY, head.pixels, corners, 400, np.zeros(2)))
        return shapes + (cards.held(rng, hand, height_mm - 0.25, smear) if hand.holding else [])


def _arm(rng: Rng, side: int, at: Pose) -> Arm:
    height_mm = pick(rng, [0, rng.uniform(0, 130)])
    piece = Piece(0, DECK[0]) if rng.random() < 0.5 else None
    stroke = Stroke(
        *(0, rng.uniform(0.2, POSED_AT_S), at, at, piece),
        heights=(height_mm, 0, height_mm),
        palm=rng.random() < 0.25,
    )
    return Arm(0, 0, side, np.zeros(2), 0, rng.uniform(-18, 28), at, strokes=[stroke])


def _smear(rng: Rng) -> Points:
    return np.asarray(rng.normal(0, pick(rng, [0, 0, 10, 35]), 2))
