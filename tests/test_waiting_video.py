"""Scoring a video by itself: nothing changes until its seats are named."""

import time

import numpy as np
import pytest
from serving import begin, current, type_hand

from referee.capture.photos import jpeg_of
from referee.capture.writer import VideoWriter

BARE = np.full((240, 320, 3), 90, np.uint8)
ROSTER = [{"player": name} for name in ("Fox", "Lynx", "Hare", "Owl")]


@pytest.fixture
def playing(host):
    begin(host, "Elk", "Wren")
    type_hand(host, {"Elk": (9, 0), "Wren": (4, 2)})
    return current(host)


def looked_at(host, path):
    host.put(f"/video?name={path.name}", content=path.read_bytes()).raise_for_status()
    deadline = time.monotonic() + 60
    while not ((video := host.get("/video").json())["table"] or video["problem"]):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return video


@pytest.mark.parametrize(
    ("content", "words"), [(b"notes", "not a photo or a video"), (jpeg_of(BARE), "a photo, not")]
)
def test_a_file_that_is_no_video_is_refused(host, night, playing, content, words):
    assert host.put("/video?name=x", content=content).json()["detail"].startswith(f"x: {words}")
    assert (host.get("/video").json(), current(host)) == (None, playing)
    assert night.store.recordings.used_bytes == 0


def test_a_video_with_no_table_says_so_and_changes_nothing(host, night, playing, tmp_path):
    with VideoWriter(path := tmp_path / "wall.mp4", (320, 240)) as video:
        for t in range(3):
            video.write(t / 10, BARE)
    assert looked_at(host, path)["problem"].startswith("wall.mp4: no dealt layouts show")
    asked = {"roster": ROSTER, "in_place_of": playing["id"]}
    assert host.post("/video/match", json=asked).status_code == 400
    assert (current(host), night.store.recordings.used_bytes) == (playing, 0)


def test_a_match_gives_way_only_when_it_is_named_and_is_kept(host, playing, opening):
    def score(roster, **more):
        return host.post("/video/match", json={"roster": roster} | more).status_code

    host.put("/camera", json={"kind": "phone"}).raise_for_status()
    assert len(looked_at(host, opening)["table"]["seats"]) == 4
    assert host.get("/video/picture").content.startswith(b"\xff\xd8")
    assert score(ROSTER) == 409
    assert score(ROSTER[:3], in_place_of=playing["id"]) == 400
    assert score(ROSTER, in_place_of=playing["id"], rules={"handicaps": {"Vole": 5}}) == 400
    board = host.get("/board").json()
    assert (board["match"], board["camera"]["source"]) == (playing, "phone")

    assert score(ROSTER, in_place_of=playing["id"]) == 200
    board = host.get("/board").json()
    assert (board["camera"]["kind"], board["camera"]["watching"]) == ("video", True)
    assert host.get(f"/matches/{playing['id']}").json()["totals"] == playing["totals"]
    assert score(ROSTER, in_place_of=board["match"]["id"]) == 404


@pytest.mark.parametrize("path", ["/video", "/footage"])
def test_a_waiting_video_can_be_deleted(host, night, opening, path):
    host.put("/video", content=opening.read_bytes()).raise_for_status()
    host.delete(path).raise_for_status()
    assert (host.get("/video").json(), night.store.recordings.used_bytes) == (None, 0)
