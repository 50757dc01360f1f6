"""The check of the picture, learning a back from the camera, shedding frames, and the shout."""

import cv2
import numpy as np
import pytest
from pictures import flickering
from serving import begin

from referee.capture.backlog import Backlog
from referee.capture.frames import Still
from referee.capture.sound import RATE, Soundtrack
from referee.capture.video import Video
from referee.capture.writer import VideoWriter
from referee.night.camera.checks import check_picture
from referee.pipeline.setup import enrol_backs
from referee.table.table_file import TableFile
from referee.vision.scene.flicker import flicker_depth


@pytest.mark.parametrize(
    ("change", "rate", "fault"),
    [
        (lambda picture: picture, 30, None),
        (lambda picture: picture, 12, "slow"),
        (lambda picture: picture // 3, 30, "dark"),
        (lambda picture: cv2.resize(picture, None, fx=0.7, fy=0.7), 30, "too small"),
        (lambda picture: cv2.circle(picture.copy(), (670, 620), 120, (255,) * 3, -1), 30, "glares"),
    ],
)
def test_the_check_names_what_is_wrong(sample_video, sample_table, change, rate, fault):
    table, picture = TableFile.read(sample_table), next(Video(sample_video).frames()).picture
    faults = check_picture(Still(0, change(picture)), rate, table, enrol_backs(table))
    assert fault in faults[0] if fault else faults == []


@pytest.mark.parametrize("axis", [0, 1])
def test_bands_either_way_are_flicker_but_moving_arms_are_not(opening, axis):
    frames = [Still(f.t, f.shrunk((200, 200))) for f in Video(opening).frames(4)]
    assert flicker_depth(frames) < 0.03
    banded = [Still(f.t, flickering(f.t, f.picture, axis)) for f in frames]
    assert flicker_depth(banded) == pytest.approx(0.35, abs=0.1)
    creeping = [Still(f.t, flickering(f.t, f.picture, axis, hz=0.12)) for f in frames[:30]]
    assert flicker_depth(creeping) > 0.1


def test_the_check_names_a_flickering_lamp(host, tmp_path, sample_video):
    frames = list(Video(sample_video).frames(1))
    with VideoWriter(path := tmp_path / "deal.mp4", frames[0].size) as video:
        for frame in frames:
            video.write(frame.t, flickering(frame.t, frame.picture))
    begin(host, "Fox", "Owl", "Hare", "Lynx")
    host.put("/camera/file", content=path.read_bytes()).raise_for_status()
    table = host.post("/table/proposal").json()["table"]
    assert "A lamp flickers" in host.post("/table/check", json=table).text


def waiting(rate, frames):
    backlog, picture = Backlog(live=True), np.zeros((1080, 1920, 3), np.uint8)
    for frame in range(frames):
        backlog.put(Still(frame / rate, picture))
    backlog.close()
    return backlog.behind, [round(frame.t * rate) for frame in backlog]


def test_a_fast_camera_is_halved_and_a_slow_reader_never_falls_behind():
    assert waiting(30, 10) == (False, list(range(10)))
    assert waiting(60, 10) == (False, [0, 2, 4, 6, 8])
    behind, kept = waiting(30, 300)
    assert behind and len(kept) <= 20 and kept[-1] == 299


def test_a_shout_is_found_before_the_button_but_a_slapped_card_is_not(tmp_path):
    sound, room = Soundtrack(tmp_path), np.random.default_rng(0).normal(0, 300, 30 * RATE)
    room[round(11 * RATE) : round(11.03 * RATE)] *= 20
    room[round(23.5 * RATE) : round(23.9 * RATE)] *= 12
    sound.write(0, room.astype(np.int16))
    assert sound.shout_before(12) is None
    assert sound.shout_before(25) == pytest.approx(23.5, abs=0.05)
