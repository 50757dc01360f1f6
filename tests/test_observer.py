"""When the observer looks and counts, with the arms placed by the test."""

import time
from dataclasses import replace

import cv2
import numpy as np
import pytest
from pictures import RED, back, painted

from referee.capture.frames import Still
from referee.files import model_file
from referee.pipeline.setup import find_view
from referee.table.faces import ANY_LETTERING
from referee.table.geometry import Pose, project, rectangle
from referee.table.observations import FoundArm
from referee.table.table_file import TableFile
from referee.vision import networks
from referee.vision.backs.enrolment import enrol
from referee.vision.detectors import NETWORKS, Detectors
from referee.vision.lookout import Lookout
from referee.vision.observer import Observer
from referee.vision.pace import QUICK
from referee.vision.people.masks import FoundPeople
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
NO_WRISTS = np.zeros((0, 2), int)
WORK = [("5C", Pose(420 + 90 * i, y)) for i in range(4) for y in (80, 520)]


def table_with(*cards):
    return painted([*WORK, *cards], (800, 600), px_per_mm=1)


@pytest.fixture
def view(tmp_path):
    (tmp_path / "table.toml").write_text(TABLE)
    return find_view(TableFile.read(tmp_path / "table.toml"), [Still(0, table_with())])


def people(cover, arms=()):
    return FoundPeople(cover, np.ones_like(cover[::4, ::4]), arms)


def observed(view, pictures, find_people=NETWORKS.people):
    frames = (Still(index / 8, picture) for index, picture in enumerate(pictures))
    observer = Observer(view, [enrol("A", BACK)], detectors=replace(NETWORKS, people=find_people))
    return [seen.observation for seen in observer.observe(frames)]


def test_a_spread_is_counted_around_an_arm_that_rests_in_the_center(view):
    arm = project(view.to_table, rectangle(620, 330, 700, 600))
    spread = table_with(*((BACK, Pose(120 + 25 * i, 300)) for i in range(5)))
    pictures = [table_with()] * 2 + [spread] * 24
    seen = observed(view, pictures, lambda _, __, grid, ___: people(grid.mask(arm)))
    surveys = [observation.spread for observation in seen if observation.spread]
    assert [sum(card.deck == "A" for card in survey.cards) for survey in surveys] == [5]


def test_rows_are_not_counted_again_in_every_frame_while_a_seat_keeps_changing(view):
    row = [(BACK, Pose(120 + 25 * i, 300)) for i in range(5)]
    fidgeting = [table_with(*row, ("9D", Pose(740 + 15 * (i // 2 % 2), 520))) for i in range(48)]
    seen = observed(view, [table_with()] * 2 + fidgeting, nobody)
    times = [observation.spread.t for observation in seen if observation.spread]
    assert len(times) > 2
    assert np.diff(times[:-1]).min() > 0.5  # the last is of the video's end


def test_backs_that_overlap_at_a_seat_start_no_count_of_the_center(view):
    stock = table_with(*((BACK, Pose(100 + 25 * i, 520)) for i in range(5)))
    seen = observed(view, [table_with()] * 2 + [stock] * 20, nobody)
    assert any(card.face_down for s in seen for patch in s.patches for card in patch.cards)
    assert not any(observation.spread for observation in seen)


def test_a_card_that_a_phantom_hand_touched_is_looked_at_again(view):
    """The hand is on no arm, but something stirs where its wrist would be."""
    tip, wrist = project(view.to_table, [(300, 350), (300, 450)])
    phantom = FoundArm(tuple(tip), tuple((tip - wrist) / np.hypot(*(tip - wrist))), "A", 0.0)
    hands = iter([(), (), (phantom,), (phantom,)])

    def haunted(small, *_):
        return people(np.zeros(small.shape[:2], np.uint8), next(hands, ()))

    ace = table_with(("AS", Pose(300, 300)))
    stirred = cv2.circle(ace.copy(), (300, 450), 8, (255, 255, 255), -1)
    observations = observed(view, [table_with(), ace, stirred, *[ace] * 8], haunted)
    assert "AS" in [card.name for s in observations for patch in s.patches for card in patch.cards]


@pytest.mark.parametrize(("length", "busy"), [(12, False), (60, True)])
def test_a_resting_blob_that_is_smaller_than_a_hand_is_no_arm(length, busy):
    cloth = np.full((100, 100, 3), 60, np.uint8)
    zones, arm = np.ones((100, 100), np.uint8), np.zeros((100, 100), np.uint8)
    zones[:5], arm[:length, 40:52] = 0, 1
    background = Background(cloth, 0, zones)
    background.absorb(cloth, arm, NO_WRISTS, 1)
    assert background.busy.any() == busy


@pytest.mark.parametrize(("wrists", "busy"), [([(45, 50)], True), (NO_WRISTS, False)])
def test_an_arm_may_rest_for_minutes_but_a_thing_with_no_hand_joins_the_table(wrists, busy):
    cloth = np.full((100, 100, 3), 60, np.uint8)
    zones, arm = np.ones((100, 100), np.uint8), np.zeros((100, 100), np.uint8)
    zones[:5], arm[:60, 40:52] = 0, 1
    background = Background(cloth, 0, zones)
    background.absorb(cloth, arm, np.array(wrists), 120)
    assert background.busy.any() == busy


def named_corners(observation):
    return {str(ANY_LETTERING.best(c.face)[0]) for c in observation.corners if c.face.clarity > 0.8}


def test_every_card_of_a_cascade_is_read_from_its_corner(view):
    names = ["9S", "8H", "7C", "6D"]
    cascade = [(name, Pose(300, 250 + 19 * i)) for i, name in enumerate(names)]
    assert named_corners(observed(view, [table_with(*cascade)] * 2)[-1]) == {"5C", *names}


def test_a_card_is_read_as_it_moves_and_one_that_lies_is_not_read_again(view):
    pictures = [table_with(("KD", Pose(100 + 60 * i, 300, 0.2 * i))) for i in range(8)]
    blurred = [cv2.blur(picture, (3, 1)) for picture in pictures]
    observations = observed(view, blurred)
    assert sum("KD" in named_corners(observation) for observation in observations) >= 7
    assert len({*observations[0].corners} & {*observations[-1].corners}) >= len(WORK)


def nobody(small, *_):
    return people(np.zeros(small.shape[:2], np.uint8))


def after_the_first_look(view, first, later):
    """The patches of the `later` pictures, and how often the finder ran for them."""
    regions = []

    def boxes(overhead, picture, region, least_score):
        if picture is not first:
            regions.append(region)
        return NETWORKS.boxes(overhead, picture, region, least_score)

    frames = (Still(index / 8, picture) for index, picture in enumerate([first] * 3 + later))
    seen = Observer(view, [], detectors=Detectors(nobody, boxes)).observe(frames)
    return [p for s in seen if s.frame.picture is not first for p in s.observation.patches], regions


@pytest.mark.parametrize("pose", [Pose(300, 300), Pose(310, 292, 0.3), Pose(500, 300, 1.2)])
def test_a_card_that_shows_its_corner_is_read_whole_without_the_finder(view, pose):
    eight = ("8H", Pose(300, 300))
    later = [table_with(eight, ("9H", pose))] * 5
    patches, regions = after_the_first_look(view, table_with(eight), later)
    assert {card.name for patch in patches for card in patch.cards} == {"9H"}
    assert not regions


@pytest.mark.parametrize(("left", "names"), [([(BACK, Pose(300, 300))], ["back"]), ([], [])])
def test_a_pile_that_is_turned_over_or_taken_away_gets_the_finder(view, left, names):
    first = table_with(("KH", Pose(300, 300)))
    patches, _ = after_the_first_look(view, first, [table_with(*left)] * 5)
    (patch, *_) = (patch for patch in patches if patch.sees(project(view.to_table, (300, 300))))
    assert [card.name for card in patch.cards] == names


def test_a_soft_shadow_on_a_pale_cloth_is_not_worth_the_finder(view):
    first = cv2.max(table_with(), (170, 170, 170, 0))
    shade = cv2.circle(np.ones(first.shape, np.float32), (400, 300), 60, (0.6, 0.6, 0.6), -1)
    shaded = (first * cv2.GaussianBlur(shade, (0, 0), 20)).astype(np.uint8)
    assert after_the_first_look(view, first, [shaded] * 5) == ([], [])


def sliding(y, fps):
    pictures = [table_with((BACK, Pose(60 + 14 * index, y))) for index in range(20)]
    return [Still(index / fps, picture) for index, picture in enumerate(pictures)]


@pytest.mark.parametrize(
    ("y", "fps", "examined"), [(300, 30, 20), (520, 30, 10), (520, 60, 7), (520, 25, 20)]
)
def test_frames_are_passed_over_only_while_the_center_is_still(view, y, fps, examined):
    lookout = Lookout(view, replace(NETWORKS, people=nobody))
    seen = [lookout.activity_in(*lookout.shrunk(frame), QUICK) for frame in sliding(y, fps)]
    assert sum(activity is not None for activity in seen) == examined
    assert [*filter(None, seen)][-1].sight.rate == pytest.approx(fps)


@pytest.mark.parametrize("live", [False, True])
def test_work_is_spared_only_for_a_live_camera_that_has_got_ahead(view, live, monkeypatch):
    def held_up(first, *later):
        yield first
        time.sleep(1)
        yield from later

    def noted(name, quick):
        eight_bit.add(quick)
        return model_file(name, quick)

    eight_bit = set()
    monkeypatch.setattr(networks, "model_file", noted)
    observer = Observer(view, [], live, replace(NETWORKS, people=nobody))
    seen = list(observer.observe(held_up(*sliding(520, 30))))
    assert (len(seen) < 20, seen[-1].late, True in eight_bit) == (live, live, live)


def test_a_pile_that_went_beside_an_arm_is_seen_gone_once_the_arm_has_left(view):
    arm = project(view.to_table, rectangle(341, 200, 420, 600))
    arms = iter([(), (arm,), (arm,)])  # people are looked for only now and then, while all is still
    narrow = table_with(("2H", Pose(300, 300)))
    narrow[240:360, 260:340] = cv2.resize(narrow[234:366, 250:350], (80, 120))
    pictures = [narrow] * 2 + [table_with()] * 10
    seen = observed(view, pictures, lambda _, __, grid, ___: people(grid.mask(*next(arms, ()))))
    place = project(view.to_table, (300, 300))
    looks = [patch for s in seen[2:] for patch in s.patches if patch.sees(place)]
    assert looks
    assert not any(patch.cards for patch in looks)


def test_a_card_that_another_just_overlaps_is_not_taken_for_a_top_card(view):
    later = [table_with(("AH", Pose(300, 300)), ("3H", Pose(352, 304)))] * 6
    patches, regions = after_the_first_look(view, table_with(), later)
    assert {card.name for patch in patches for card in patch.cards if card.top} == {"3H"}
    assert regions
