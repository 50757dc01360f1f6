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
from referee.game.rules import HouseRules
from referee.ledger.report import report
from referee.pipeline.setup import find_view
from referee.pipeline.watch import watch
from referee.table.geometry import project
from referee.table.observations import FoundArm
from referee.table.table_file import TableFile
from referee.tracking.tracker import Tracker
from referee.vision.detectors import NETWORKS
from referee.vision.observer import Observer
from referee.vision.scene.camera_shift import Footing, Landmarks

pytestmark = pytest.mark.slow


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


def zoomed(picture, factor, about):
    height, width = picture.shape[:2]
    move = cv2.getRotationMatrix2D((about[0] * width, about[1] * height), 0, factor)
    return cv2.warpAffine(picture, move, (width, height), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize("factor", [0.85, 1.06])
def test_a_camera_that_slowly_reframes_itself_is_followed(frames, view, opening_plays, factor):
    def gliding():
        for f in frames():
            yield Still(f.t, zoomed(f.picture, np.interp(f.t, (1, 5), (1, factor)), (0.4, 0.5)))

    *_, last = watch(gliding(), view, [], HouseRules())
    assert played(report(last.hand)) == opening_plays
    assert last.seen.view.px_per_mm((0, 0)) / view.px_per_mm((0, 0)) == pytest.approx(factor, 0.01)


def test_only_a_seat_that_has_left_the_picture_is_in_doubt_for_it(frames, view):
    def panning():
        for f in frames():
            move = np.array([[1, 0, 0], [0, 1, np.interp(f.t, (0.3, 1.5), (0, 0.2 * f.size[1]))]])
            yield Still(f.t, cv2.warpAffine(f.picture, move, f.size))

    *_, last = watch(itertools.islice(panning(), 110), view, [], HouseRules())
    counts = [score.count for score in report(last.hand).scores]
    left = [count.player for count in counts if "left the picture" in " ".join(count.doubts)]
    assert "Fox" in left
    assert "Hare" not in left
    assert last.seen.view.is_reframed_from(view)


def frozen(frames, since, until):
    for frame in frames:
        if not since <= frame.t < until:
            picture = frame.picture
        yield Still(frame.t, picture)


@pytest.mark.parametrize(("since", "until"), [(2.9, 4.5), (0.5, 3.0), (3.2, 99)])
def test_a_picture_that_freezes_leaves_a_gap(frames, view, since, until):
    hand = judged(frozen(frames(), since, until), view)
    assert all("the picture froze" in " ".join(score.count.doubts) for score in hand.scores)


def test_a_table_that_is_merely_still_leaves_no_gap(frames, view, opening_plays):
    first = next(frames()).picture
    waiting = (Still(number / 10, first) for number in range(50))
    hand = judged(itertools.chain(waiting, (Still(f.t + 5, f.picture) for f in frames())), view)
    assert played(hand) == opening_plays
    assert "gap" not in doubts(hand)


def test_a_lens_that_hunts_for_its_focus_changes_no_count(frames, view):
    def hunting():
        for f in frames():
            blur = 5 * np.sin(np.pi * min(1, (f.t - 1) % 3 / 1.4))
            yield Still(f.t, cv2.GaussianBlur(f.picture, (0, 0), 0.1 + blur))

    clean, blurred = (
        [(s.count.center, s.count.nertz_left) for s in judged(film, view).scores]
        for film in (frames(), hunting())
    )
    assert blurred == clean


def test_a_file_is_judged_alike_on_two_cores_and_on_many(frames, view, monkeypatch):
    reports = []
    for cores in (2, 8):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        reports.append(judged(frames(), view))
    assert reports[0].plays and reports[0] == reports[1]


def test_each_frame_says_what_is_out_of_the_picture(frames, view):
    picture = next(frames()).picture[: round(0.8 * view.size[1])]
    cut = replace(view, size=picture.shape[1::-1])
    (seen,) = Observer(cut, []).observe([Still(0, picture)])
    outside = seen.observation.cover.outside
    assert not outside.hides(view.table.center.mean(0))
    piles = [seat.nertz.mean(0) for seat in view.table.seats]
    below = [project(view.to_picture, pile)[1] > len(picture) for pile in piles]
    assert any(below) and [outside.hides(pile) for pile in piles] == below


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


def test_a_video_of_repeated_frames_names_its_true_rate(referee, tmp_path, frames, sample_table):
    with VideoWriter(path := tmp_path / "slow.mp4", next(frames()).size) as video:
        for number, frame in enumerate(frames()):
            if number % 6 == 0:
                picture = frame.picture
            video.write(frame.t, picture)
    assert "changes only 5 times a second" in referee("watch", path, "--table", sample_table).err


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
        assert landmarks.check(cloth, everywhere, frame / 30) is Footing.STEADY
        landmarks.remember(cloth, everywhere, frame / 30)


def test_a_face_that_the_finder_doubts_is_still_read(frames, view, opening_plays):
    def doubting(overhead, picture, region, least_score):
        found = NETWORKS.boxes(overhead, picture, region, 0.2)
        boxes = [replace(box, score=box.score / 10) for box in found]
        return [box for box in boxes if box.score > least_score]

    hand = judged_with(itertools.islice(frames(), 100), view, boxes=doubting)
    assert played(hand)[:1] == opening_plays[:1]
