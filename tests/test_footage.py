"""The room that footage takes, and its deletion."""

import errno
import io
import socket
import time
import zipfile
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from serving import Server

from referee.capture.video import Video
from referee.night.night import Night
from referee.storage import deleting
from referee.storage.store import Store
from referee.web.app import create_app

HAND = (Path(__file__).parent / "formats" / "1" / "hand.zip").read_bytes()


def used_bytes(host):
    return round(1e9 * host.get("/settings").json()["used_gb"])


def test_an_upload_counts_toward_the_budget_and_goes_with_all_footage(host, night, opening):
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    assert used_bytes(host) == opening.stat().st_size
    host.delete("/footage").raise_for_status()
    assert list(night.store.recordings.scratch.iterdir()) == []
    assert host.get("/picture").status_code == 204


def test_no_hands_video_is_deleted_to_make_room_for_an_upload(host, night, opening):
    (video := night.store.recordings.video(1)).write_bytes(bytes(1000))
    host.patch("/settings", json={"budget_gb": 2e-6}).raise_for_status()
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    night.store.fit_budget()
    assert video.exists() and used_bytes(host) > 2000
    host.patch("/settings", json={"budget_gb": 1.5e-6}).raise_for_status()
    assert used_bytes(host) == 1000


def test_clips_count_toward_the_budget_and_go_before_any_hands_video(host, night):
    recordings = night.store.recordings
    files = [recordings.video(1), recordings.clip(1, "0" * 16)]
    for path in files:
        path.write_bytes(bytes(1000))
    assert used_bytes(host) == 2000
    host.patch("/settings", json={"budget_gb": 1.5e-6}).raise_for_status()
    assert [path.exists() for path in files] == [True, False]


@pytest.fixture
def in_use(monkeypatch):
    """The files in this set can't be deleted or replaced, as open ones on Windows."""
    paths, unlink, replace = set(), Path.unlink, Path.replace

    def check(path):
        if path in paths:
            raise PermissionError(errno.EACCES, "used by another process")

    monkeypatch.setattr(Path, "unlink", lambda path, **how: check(path) or unlink(path, **how))
    monkeypatch.setattr(Path, "replace", lambda path, to: check(to) or replace(path, to))
    monkeypatch.setattr(deleting, "PATIENCE_S", 0.1)
    return paths


def assert_not_served(host):
    assert host.get("/hands/1/video").status_code == 404
    assert host.post("/hands/1/clips", json={"start": 1, "stop": 2}).status_code == 404
    exported = zipfile.ZipFile(io.BytesIO(host.get("/hands/1/export").content))
    assert "hand.mp4" not in exported.namelist()


def assert_soon_empty(folder):
    deadline = time.monotonic() + 10
    while left := list(folder.iterdir()):
        assert time.monotonic() < deadline, left
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [("DELETE", "/footage", None), ("PATCH", "/settings", {"budget_gb": 0})],
)
def test_a_video_in_use_is_named_and_hidden_and_goes_once_it_is_free(
    host, night, in_use, method, path, body
):
    host.post("/hands/import", content=HAND).raise_for_status()
    host.post("/hands/1/clips", json={"start": 1, "stop": 2}).raise_for_status()
    in_use.add(video := night.store.recordings.video(1))
    answer = host.request(method, path, json=body)
    assert answer.status_code == 500
    assert f"{video} (used by another process)" in answer.json()["detail"]
    assert_not_served(host)
    in_use.clear()
    assert_soon_empty(video.parent)


def test_a_deleted_match_says_that_its_video_is_left(host, night, in_use):
    host.post("/hands/import", content=HAND).raise_for_status()
    in_use.add(night.store.recordings.video(1))
    assert "still on the disk" in host.delete("/matches/1").json()["detail"]
    assert host.get("/hands/1/video").status_code == 404


def test_a_deletion_outlasts_a_restart(tmp_path, in_use):
    video = tmp_path / "hands" / "1.mp4"
    for run in ("deleted", "still in use", "free"):
        if run == "free":
            in_use.clear()
        with Store(tmp_path) as store:
            (night := Night(store)).open()
            host = TestClient(create_app(night), "http://127.0.0.1/api")
            if run == "deleted":
                host.post("/hands/import", content=HAND).raise_for_status()
                in_use.add(video)
                assert host.delete("/footage").status_code == 500
            assert_not_served(host)
            night.close()
    assert list(video.parent.iterdir()) == []


def test_a_hand_imported_again_keeps_its_new_video(host, night, in_use):
    host.post("/hands/import", content=HAND).raise_for_status()
    in_use.add(night.store.recordings.video(1))
    host.delete("/footage")
    in_use.clear()
    host.post("/hands/import", content=HAND).raise_for_status()
    night.store.recordings.deleting.retry()
    assert host.get("/hands/1/video").status_code == 200


def test_the_piece_that_is_being_recorded_is_emptied_at_once(night, opening, in_use):
    recordings = night.store.recordings
    recording = recordings.running(0)

    def stalling_camera():
        yield from Video(opening).frames(0.2)
        in_use.update(recording.folder.iterdir())
        assert recordings.used_bytes > 0
        recordings.wipe(recording)
        assert recordings.used_bytes == 0

    recording.record(stalling_camera())
    assert recording.cut(0, 1, recordings.clip(1, "a")) is None


@pytest.mark.slow
def test_a_video_that_a_paused_page_is_loading_is_cut_off_and_deleted(tmp_path):
    size = 100_000_000  # more than the sockets hold
    with Server("serve", "--data", tmp_path) as server:
        (video := tmp_path / "hands" / "1.mp4").write_bytes(bytes(size))
        with socket.create_connection(("127.0.0.1", server.port), 30) as page:
            page.sendall(b"GET /api/hands/1/video HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert page.recv(12) == b"HTTP/1.1 200"
            server.client.delete("/footage").raise_for_status()
            assert list(video.parent.iterdir()) == []
            time.sleep(1)
            assert sum(map(len, iter(lambda: page.recv(1 << 20), b""))) < size
