"""A player's arms and head: how they look, how they bend to reach a point, and painting them."""

import math
from dataclasses import dataclass

import numpy as np

from referee.lab.simulation.art import ink, limbs
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.sprites import Sprite
from referee.table.geometry import Points, Pose

UPPER_ARM_MM = 300
ELBOW_TO_TIPS_MM = 420
PALM_MM = 125  # from the fingertips to where the forearm's picture starts


@dataclass(frozen=True, eq=False)
class ArmPose:
    tip: Points
    elbow: Points
    shoulder: Points

    @classmethod
    def toward(cls, tip: Points, shoulder: Points, bend: float) -> "ArmPose":
        """`bend` is how far the elbow swings out rather than down: -1 to 1, by side."""
        span = float(np.linalg.norm(tip - shoulder)) + 1e-6
        along = (tip - shoulder) / span
        full = (UPPER_ARM_MM + ELBOW_TO_TIPS_MM) * 0.96
        if span > full:  # the player leans in
            shoulder, span = tip - along * full, full
        slack = math.sqrt(max(0.0, UPPER_ARM_MM**2 - (span * 0.41) ** 2))
        elbow = tip - along * max(span * 0.59, 260) + bend * slack * np.array([-along[1], along[0]])
        return cls(tip, elbow, shoulder)

    @property
    def heading(self) -> Points:
        return np.asarray((self.tip - self.elbow) / np.linalg.norm(self.tip - self.elbow))


@dataclass(frozen=True)
class Body:
    hand: Sprite
    forearm: Sprite
    sleeve: Sprite
    head: Sprite
    cuff_mm: float  # from the fingertips to the sleeve; beyond the elbow for short sleeves

    @classmethod
    def random(cls, rng: Rng, library: Library) -> "Body":
        skin, width = limbs.skin_tone(rng), int(rng.uniform(48, 74))
        hair = ink.hsv(0.08, rng.uniform(0, 0.7), rng.uniform(0.08, 0.8))
        return cls(
            limbs.draw_hand(rng, skin, library),
            limbs.draw_limb(rng, skin, width, 300),
            limbs.draw_sleeve(rng, width + int(rng.uniform(6, 30)), 300),
            limbs.draw_limb(rng, hair, 160, 200),
            rng.uniform(150, 520),
        )

    def parts(self, reach: ArmPose) -> list[tuple[Sprite, Pose]]:
        """The hand first and the shoulder last, which is also lowest to highest."""
        heading, length = reach.heading, float(np.linalg.norm(reach.tip - reach.elbow))
        past_elbow = reach.elbow - heading * 25
        palm = min(PALM_MM, self.hand.length_mm - 30)
        parts = [
            _stretched(self.hand, reach.tip, reach.tip - heading * self.hand.length_mm),
            _stretched(self.forearm, reach.tip - heading * palm, past_elbow),
        ]
        if self.cuff_mm < length - 30:
            parts.append(_stretched(self.sleeve, reach.tip - heading * self.cuff_mm, past_elbow))
        upper = reach.shoulder - reach.elbow
        upper_start = reach.elbow - upper / max(1.0, float(np.linalg.norm(upper))) * 25
        return [*parts, _stretched(self.sleeve, upper_start, reach.shoulder + upper * 0.5)]


def pointing(heading: Points) -> float:
    """The angle of a pose whose top points along `heading`."""
    return math.atan2(heading[0], -heading[1])


def _stretched(sprite: Sprite, top: Points, bottom: Points) -> tuple[Sprite, Pose]:
    x, y = (top + bottom) / 2
    length = max(20.0, float(np.linalg.norm(top - bottom)))
    return Sprite(sprite.pixels, sprite.width_mm, length), Pose(x, y, pointing(top - bottom))
