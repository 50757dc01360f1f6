"""What happens to a camera in the middle of a hand."""

import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest
from pictures import flickering

from referee.capture.frames import Flipped, Still
from referee.capture.photos import write_photo
from referee.capture.video import Video
from referee.capture.writer import VideoWriter
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.pipeline.setup import find_view
from referee.pipeline.watch import watch
from referee.table.observations import FoundArm
from referee.table.table_file import TableFile
from referee.tracking.tracker import Tracker
from referee.vision.detectors import NETWORKS
from referee.vision.observer import Observer
from referee.vision.scene.camera_shift import Footing, Landmarks


@pytest.fixture(scope="module")
def frames(opening):
    return lambda: Video(opening).frames()


@pytest.fixture(scope="module")
def view(frames, sample_table):
    return find_view(TableFile.read(sample_table), frames())


def judged(frames, view):
    (hand,) = (m.hand for m in watch(frames, view, [], HouseRules()) if m.finished)
    return report(hand)


def judged_with(frames, view, **detectors):
    tracker = Tracker(view.table, HouseRules())
    for seen in Observer(view, [], detectors=replace(NETWORKS, **detectors)).observe(frames):
        tracker.see(seen.observation)
    return report(tracker.finish())


def played(hand):
    return [(str(play.card), play.player) for play in hand.plays]


def doubts(hand):
    return " ".join(hand.scores[0].count.doubts)


def changed_at(t, frames, change):
    return (Still(f.t, change(f.picture)) if f.t > t else f for f in frames)


def test_a_mirrored_picture_of_another_resolution(frames, sample_table, opening_plays):
    def mirrored():
        return (Flipped(Still(f.t, cv2.resize(f.picture, (1608, 1502)))) for f in frames())

    view = find_view(TableFile.read(sample_table), mirrored())
    assert view.mirrored
    assert played(judged(mirrored(), view)) == opening_plays


def test_a_bumped_camera_finds_the_table_again(frames, view, opening_plays):
    jolt = cv2.getRotationMatrix2D((200, 300), 3, 1)
    bumped = changed_at(3.2, frames(), lambda picture: cv2.warpAffine(picture, jolt, view.size))
    hand = judged(bumped, view)
    assert played(hand) == opening_plays
    assert len({play.pile for play in hand.plays}) == 4
    assert "camera moved" not in doubts(hand)


def test_a_camera_knocked_off_the_table_says_so(frames, view):
    noise = np.random.default_rng(0).integers(0, 255, (40, 40, 3), np.uint8)
    ceiling = cv2.resize(noise, view.size)
    assert "camera moved" in doubts(judged(changed_at(3.2, frames(), lambda _: ceiling), view))


def test_a_lamp_switched_off(frames, view, opening_plays):
    dim = np.diag([0.4, 0.5, 0.6])
    hand = judged(changed_at(3.2, frames(), lambda picture: cv2.transform(picture, dim)), view)
    assert played(hand) == opening_plays


def test_frames_sent_twice_are_not_hands_that_stop(frames, view, opening_plays, sample_truth):
    twice = (Still(f.t + lag, f.picture) for f in list(frames())[::2] for lag in (0, 1 / 30))
    hand = judged(twice, view)
    assert played(hand) == opening_plays
    true_times = [play["t"] for play in sample_truth["plays"][:6]]
    assert [play.t for play in hand.plays] == pytest.approx(true_times, abs=0.1)


def test_the_rolling_bands_of_a_lamp_lose_no_play(frames, view, opening_plays):
    banded = (Still(f.t, flickering(f.t, f.picture)) for f in frames())
    assert played(judged(banded, view)) == opening_plays


@pytest.mark.slow
def test_a_video_of_repeated_frames_names_its_true_rate(referee, tmp_path, frames, sample_table):
    with VideoWriter(path := tmp_path / "slow.mp4", next(frames()).size) as video:
        for number, frame in enumerate(frames()):
            if number % 6 == 0:
                picture = frame.picture
            video.write(frame.t, picture)
    assert "changes only 5 times a second" in referee("watch", path, "--table", sample_table).err


@pytest.mark.slow
def test_calibrate_writes_a_table_file_that_watch_can_use(
    referee, tmp_path, frames, opening, opening_plays, sample_table
):
    write_photo(photo := tmp_path / "deal.jpg", next(frames()).picture)
    names = [flag for name in ("Fox", "Lynx", "Hare", "Owl") for flag in ("--name", name)]
    flags = ("--out", table := tmp_path / "t.toml", "--back", f"fox={sample_table.parent}/fox.png")
    assert referee("calibrate", photo, *names, *flags).status == 0
    hand = referee("watch", opening, "--table", table, "--json").json
    assert [(play["card"], play["player"]) for play in hand["plays"]] == opening_plays
    referee("calibrate", photo, *flags).assert_refused("exists already")


def test_watch_finds_the_seats_by_itself(referee, opening):
    hand = referee("watch", opening, "--json", "--until", 3.4).json
    seen = [(play["card"], play["player"]) for play in hand["plays"]]
    assert seen == [("AS", "Seat 4"), ("AH", "Seat 3")]
    assert len(hand["scores"]) == 4


def test_a_card_that_looks_like_a_hand_is_still_read(frames, view):
    (ace,) = judged(itertools.islice(frames(), 80), view).plays[:1]
    phantom = FoundArm(ace.place, (0, 1), "Fox", 0.0)

    def haunted(*arguments):
        people = NETWORKS.people(*arguments)
        return replace(people, arms=(*people.arms, phantom))

    hand = judged_with(itertools.islice(frames(), 100), view, people=haunted)
    assert ace.card in [play.card for play in hand.plays]


def test_cards_gathered_from_a_plain_cloth_are_no_bump():
    landmarks, everywhere = Landmarks(), np.ones((200, 200), np.uint8)
    spots = [(x, y) for y in (20, 160) for x in range(20, 180, 20)]
    for frame in range(90):
        cloth = np.full((200, 200, 3), 30, np.uint8)
        for index, (x, y) in enumerate(spots):
            lifted_at = 32 + index
            if not lifted_at < frame < lifted_at + 20:
                top = y + 3 * (frame > lifted_at)  # the next deal lies a little further on
                cloth[top : top + 17, x : x + 12] = 240
        assert landmarks.check(cloth, frame / 30) is Footing.STEADY
        landmarks.remember(cloth, everywhere, frame / 30)


def test_a_face_that_the_finder_doubts_is_still_read(frames, view, opening_plays):
    def doubting(overhead, picture, region, least_score):
        found = NETWORKS.boxes(overhead, picture, region, 0.2)
        boxes = [replace(box, score=box.score / 10) for box in found]
        return [box for box in boxes if box.score > least_score]

    hand = judged_with(itertools.islice(frames(), 100), view, boxes=doubting)
    assert played(hand)[:1] == opening_plays[:1]
