"""When the observer looks and counts, with the arms placed by the test."""

import cv2
import numpy as np
import pytest
from pictures import RED, back, painted

from referee.capture.frames import Still
from referee.pipeline.setup import find_view
from referee.table.geometry import Pose, project, rectangle
from referee.table.observations import FoundArm
from referee.table.table_file import TableFile
from referee.vision import lookout
from referee.vision.backs.enrolment import enrol
from referee.vision.observer import Observer
from referee.vision.scene.changes import Background

BACK = back(14, RED)
TABLE = """format = 1
image_size = [800, 600]
center = [[20, 170], [780, 170], [780, 430], [20, 430]]
[[seats]]
name = "A"
area = [[0, 440], [800, 440], [800, 600], [0, 600]]
nertz = [[10, 450], [330, 450], [330, 590], [10, 590]]
[[seats]]
name = "B"
area = [[0, 0], [800, 0], [800, 160], [0, 160]]
nertz = [[10, 10], [330, 10], [330, 150], [10, 150]]
"""
WORK = [("5C", Pose(420 + 90 * i, y)) for i in range(4) for y in (80, 520)]


def table_with(*cards):
    return painted([*WORK, *cards], (800, 600), px_per_mm=1)


@pytest.fixture
def view(tmp_path):
    (tmp_path / "table.toml").write_text(TABLE)
    return find_view(TableFile.read(tmp_path / "table.toml"), [Still(0, table_with())])


def observed(view, pictures):
    frames = (Still(index / 8, picture) for index, picture in enumerate(pictures))
    return [seen.observation for seen in Observer(view, [enrol("A", BACK)]).observe(frames)]


def test_a_spread_is_counted_around_an_arm_that_rests_in_the_center(view, monkeypatch):
    arm = project(view.to_table, rectangle(620, 330, 700, 600))
    monkeypatch.setattr(lookout, "find_arms", lambda _, __, grid, ___: (grid.mask(arm), ()))
    spread = table_with(*((BACK, Pose(120 + 25 * i, 300)) for i in range(5)))
    surveys = [s.spread for s in observed(view, [table_with()] * 2 + [spread] * 24) if s.spread]
    assert [sum(card.deck == "A" for card in survey.cards) for survey in surveys] == [5]


def test_a_card_that_a_phantom_hand_touched_is_looked_at_again(view, monkeypatch):
    """The hand is on no arm, but something stirs where its wrist would be."""
    tip, wrist = project(view.to_table, [(300, 350), (300, 450)])
    phantom = FoundArm(tuple(tip), tuple((tip - wrist) / np.hypot(*(tip - wrist))), "A", 0.0)
    hands = iter([(), (), (phantom,), (phantom,)])

    def haunted(small, *_):
        return np.zeros(small.shape[:2], np.uint8), next(hands, ())

    monkeypatch.setattr(lookout, "find_arms", haunted)
    ace = table_with(("AS", Pose(300, 300)))
    stirred = cv2.circle(ace.copy(), (300, 450), 8, (255, 255, 255), -1)
    observations = observed(view, [table_with(), ace, stirred, *[ace] * 8])
    assert "AS" in [card.name for s in observations for patch in s.patches for card in patch.cards]


@pytest.mark.parametrize(("length", "busy"), [(12, False), (60, True)])
def test_a_resting_blob_that_is_smaller_than_a_hand_is_no_arm(length, busy):
    cloth = np.full((100, 100, 3), 60, np.uint8)
    zones, arm = np.ones((100, 100), np.uint8), np.zeros((100, 100), np.uint8)
    zones[:5], arm[:length, 40:52] = 0, 1
    background = Background(cloth, 0, zones)
    background.absorb(cloth, arm, 1)
    assert background.busy.any() == busy
