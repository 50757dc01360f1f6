"""How much work the eyes spare. Sparing it costs plays and races, so only a live camera does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pace:
    eight_bit: bool  # the networks
    quiet_step_s: float  # between the frames that are examined, while the center is still
    center_every_s: float  # between searches for corners
    layouts_every_s: float
    look_every_s: float  # between looks at whole cards, in the center and the Nertz zones
    elsewhere_every_s: float  # in the rest of the layouts, where a Nertz pile seldom lies


CAREFUL = Pace(False, 0, 0, 0, 0.06, 1.5)
# A camera of 25 frames a second loses none. Only in the center are cards covered within 0.09 s.
QUICK = Pace(True, 0.038, 0, 0.09, 0.06, 3)
HURRIED = Pace(True, 0.075, 0.19, 0.19, 0.24, 6)

BEHIND_S, LATE_S = 0.1, 0.2


def pace_when_behind(by_s: float) -> Pace:
    """A live camera can't wait. If work piles up, cards are looked at less often than hands."""
    return HURRIED if by_s > LATE_S else QUICK if by_s > BEHIND_S else CAREFUL
