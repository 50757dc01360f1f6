"""Arms followed from frame to frame, and the moment at which each arrives."""

import pytest

from referee.table.observations import FoundArm
from referee.tracking.arms import Arms
from referee.tracking.reaches import reaches

PALE, DARK = (160, 190, 210), (25, 45, 60)
BRAKING = [-400] * 6 + [-360, -250, -160, -90, -40, -10, 0]  # at rest from 0.4 s


def followed(frames, fps=30):
    arms = Arms()
    for number, found in enumerate(frames):
        arms.see(number / fps, found)
    return arms


def test_arms_that_meet_and_turn_back_keep_their_own_tracks():
    """By their motion alone, they would seem to have passed through each other."""
    apart = [300] * 6 + [250, 200, 150, 100, 50, 10, 40, 90, 140] + [190] * 6
    arms = followed(
        [FoundArm((-x, 0), (0, 1), None, 0.0, PALE), FoundArm((x, 0), (0, 1), None, 0.0, DARK)]
        for x in apart
    )
    ends = [(track.arms[0].tip[0], track.arms[-1].tip[0]) for track in arms.during(0, 1)]
    assert ends == [(-300, -190), (300, 190)]


def test_an_arm_that_is_traced_to_the_wrong_seat_for_a_frame_is_outvoted():
    arms = followed(
        [FoundArm((x, 0), (1, 0), "Owl" if x == -40 else "Fox", 0.0)] for x in [*BRAKING, 0, 0, 0]
    )
    (reach,) = reaches(arms, (0, 0), 0, 1)
    assert reach.seats["Fox"] > 0.85


@pytest.mark.parametrize("every", [1, 2])
def test_an_arrival_is_timed_finer_than_a_frame(every):
    way = [*BRAKING, *[0] * 9][every - 1 :: every]
    arms = followed(([FoundArm((x, 0), (1, 0), "Fox", 0.0)] for x in way), 30 / every)
    (reach,) = reaches(arms, (0, 0), 0, 1)
    assert reach.arrived + (every - 1) / 30 == pytest.approx(0.4, abs=0.02)


def test_an_arrival_that_was_hidden_is_less_certain():
    def arrival(hidden):
        way = [*BRAKING, *[0] * 9]
        arms = followed([] if x in hidden else [FoundArm((x, 0), (1, 0), "Fox", 0.0)] for x in way)
        return min(reaches(arms, (0, 0), 0, 1), key=lambda reach: reach.nearest_mm)

    assert arrival([-90, -40, -10]).uncertainty_s > 2 * arrival([]).uncertainty_s
