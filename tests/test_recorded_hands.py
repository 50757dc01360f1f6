"""An uploaded hand: stored, ruled on, judged again, and moved as a file."""

import json
import shutil
import sys
import threading
import types
import zipfile

import psutil
import pytest
from serving import begin, board_when, current, decide, plays, seat_the_sample, type_hand

from referee.capture.photos import jpeg_of
from referee.capture.video import Video


def upload(host, video):
    host.put("/camera/file?name=game.mov", content=video.read_bytes()).raise_for_status()
    seat_the_sample(host)
    return board_when(host, lambda board: board["camera"]["state"] == "ended")


@pytest.fixture
def connections():
    """Python's by its audit events, and those of native libraries by looking often."""
    seen, done = [], threading.Event()
    events = ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto")
    sys.addaudithook(
        lambda event, what: event in events and not done.is_set() and seen.append(what)
    )
    before = set(psutil.Process().net_connections())

    def look():
        while not done.wait(0.05):
            seen.extend(set(psutil.Process().net_connections()) - before)

    threading.Thread(target=look, daemon=True).start()
    yield seen
    done.set()


@pytest.mark.slow
def test_a_hand_from_upload_to_test_case(connections, host, night, referee, tmp_path, opening):
    hand = upload(host, opening)["hand"]
    (race,) = hand["races"]
    ruling = {"kind": "race", "at": race["at"], "winner": "Owl"}
    host.post("/hands/1/decisions", json=[ruling]).raise_for_status()
    ruled = host.get("/hands/1").json()["scores"]
    assert [score["center"] for score in ruled] == [0, 3, 2, 1]

    clip = host.post("/hands/1/clips", json={"start": 5.2, "stop": 6.5}).json()
    (tmp_path / "clip.mp4").write_bytes(host.get(clip["url"].removeprefix("/api")).content)
    times = [frame.t + clip["times"][0] for frame in Video(tmp_path / "clip.mp4").frames()]
    assert times == pytest.approx(clip["times"], abs=1e-3) and times[0] <= 5.2 < 6.4 < times[-1]

    host.post("/hands/1/judge").raise_for_status()
    board = board_when(host, lambda board: not board["judging"])
    judged = board["hand"]["scores"]  # from a video that was encoded afresh, so the odds may differ
    for count in ("player", "center", "nertz_left", "points"):
        assert [score[count] for score in judged] == [score[count] for score in ruled]
    assert board["hand"]["races"][0]["ruling"]["winner"] == "Owl"

    (exported := tmp_path / "hand.zip").write_bytes(host.get("/hands/1/export").content)
    assert {"hand.json", "hand.mp4", "table.toml"} <= set(zipfile.ZipFile(exported).namelist())
    here = referee("replay", 1, "--data", night.store.folder, "--json").json
    assert referee("replay", "--import", exported, "--data", tmp_path / "b", "--json").json == here

    result = referee("evaluate", exported, "--json", "--misses")
    figures = json.loads(result.out)
    assert (figures["plays_found"], figures["right_player"], figures["simulated"]) == (6, 5, None)
    assert "2H" in result.err

    host.patch("/settings", json={"budget_gb": 0}).raise_for_status()
    assert host.get("/hands/1/video").status_code == 404
    assert host.get("/hands/1").json()["scores"] == judged
    assert connections == []


@pytest.mark.slow
def test_a_video_that_was_broken_off_and_is_sent_again_counts_once(host, night, opening):
    whole = opening.read_bytes()

    def send(content):
        host.put("/camera/file", content=content).raise_for_status()
        return board_when(host, lambda board: board["camera"]["state"] == "ended")

    host.put("/camera/file", content=(part := whole[: len(whole) * 2 // 3])).raise_for_status()
    seat_the_sample(host)
    first = board_when(host, lambda board: board["camera"]["state"] == "ended")
    assert 0 < len(plays(first)) < 6
    credit = {"kind": "credit", "at": first["hand"]["plays"][0]["at"], "player": None}
    decide(host, 1, credit).raise_for_status()
    for content in (whole, part):
        board = send(content)
        assert (len(board["match"]["hands"]), len(plays(board))) == (1, 6)
        assert board["hand"]["plays"][0]["scores_for"] == []
    assert "sent before" in board["camera"]["notes"][-1]
    host.delete("/footage").raise_for_status()
    assert night.store.recordings.used_bytes == 0


@pytest.mark.slow
def test_a_disk_too_full_for_video_still_keeps_the_plays(host, opening, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: types.SimpleNamespace(free=1000))
    board = upload(host, opening)
    assert "the disk is full" in board["camera"]["problems"][0]
    assert len(plays(board)) == 6 and not board["hand"]["has_video"]


def test_a_full_database_says_so_and_loses_nothing(host, night):
    begin(host, "Fox")
    night.store.database.rows("PRAGMA max_page_count = 1")
    typed = {"counts": [{"player": "Fox", "center": 1, "nertz_left": 0}]}
    saved = 0
    while (answer := host.post("/hands", json=typed)).status_code == 200:
        saved += 1
    assert answer.status_code == 507 and "full" in answer.json()["detail"]
    night.store.database.rows("PRAGMA max_page_count = 100000")
    type_hand(host, {"Fox": (1, 0)})
    assert host.get("/board").json()["match"]["totals"] == {"Fox": saved + 1}


@pytest.mark.slow
def test_an_uploaded_photo_of_the_spread_becomes_a_hand(
    host, night, sample_video, sample_table, sample_truth
):
    frames = Video(sample_video).frames()
    host.put("/camera/file", content=jpeg_of(next(frames).picture, 95)).raise_for_status()
    seat_the_sample(host)
    roster = []
    for name in ("Fox", "Owl", "Hare", "Lynx"):
        back = sample_table.with_name(f"{name.lower()}.png").read_bytes()
        roster.append({"player": name, "deck": night.store.add_deck(back)})
    host.put("/match", json={"roster": roster}).raise_for_status()
    last = max(frames, key=lambda frame: frame.t)
    host.put("/camera/file", content=jpeg_of(last.picture, 95)).raise_for_status()
    hand = host.get(f"/hands/{host.post('/table/count').json()['id']}").json()
    assert [s["points"] for s in hand["scores"]] == [s["points"] for s in sample_truth["scores"]]
    assert hand["has_photo"] and sum(not mark["nertz"] for mark in hand["marks"]) == 37

    host.put("/camera/file", content=jpeg_of(last.picture, 95)).raise_for_status()
    once = {"Idempotency-Key": "once"}
    assert host.post("/table/count", headers=once).json()["id"] == hand["id"]
    assert current(host)["played"] == 1

    counted = host.get(f"/hands/{hand['id']}/photo").content
    host.put("/camera/file", content=jpeg_of(last.picture // 2, 95)).raise_for_status()
    assert host.post("/table/count", headers=once).json()["id"] == hand["id"]
    assert host.get(f"/hands/{hand['id']}/photo").content == counted


def test_an_upload_that_is_no_video_is_named_and_not_kept(host, night):
    answer = host.put("/camera/file?name=notes.txt", content=b"ffconcat version 1.0\nfile a.mp4")
    assert answer.json()["detail"].startswith("notes.txt: not a photo or a video")
    assert list(night.store.recordings.scratch.iterdir()) == []


@pytest.mark.slow
def test_with_no_backs_shown_swapped_seats_take_their_counts_along(
    host, sample_video, sample_truth
):
    host.put("/camera/file", content=sample_video.read_bytes()).raise_for_status()
    seat_the_sample(host)
    ended = board_when(host, lambda board: board["camera"]["state"] == "ended", within_s=300)
    hand = ended["hand"]
    true = {score["player"]: score["points"] for score in sample_truth["scores"]}
    assert sum(not mark["nertz"] for mark in hand["marks"]) == 37
    assert {score["player"]: score["points"] for score in hand["scores"]} == true
    first, second, third, fourth = "Fox", "Lynx", "Hare", "Owl"  # as they were seated
    host.put("/hands/1/seats", json={"seats": [first, third, second, fourth]}).raise_for_status()
    swapped = {score["player"]: score["points"] for score in host.get("/hands/1").json()["scores"]}
    assert swapped == true | {second: true[third], third: true[second]} != true
