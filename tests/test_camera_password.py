"""A network camera's password and certificate, with a mock camera on loopback."""

import base64
import http.client
import json
import os
import socketserver
import sqlite3
import ssl
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from made_up import FOX, add_hand, hand_in_doubt, play, seat_the_players
from serving import board_when, phone

from referee.capture import cameras
from referee.capture.passwords import without_password
from referee.capture.photos import jpeg_of
from referee.night.night import Night
from referee.storage.store import DATABASE, Store
from referee.web.certificate import certificate

PASSWORD = "hunter2-s3cret"
LOGIN = "Basic " + base64.b64encode(f"admin:{PASSWORD}".encode()).decode()
JPEG = jpeg_of(np.zeros((48, 64, 3), np.uint8))
PART = b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(JPEG), JPEG)


class Lens(socketserver.StreamRequestHandler):
    def handle(self):
        asked = self.rfile.readline().decode()
        headers = http.client.parse_headers(self.rfile)
        self.server.heard += [(asked, headers)] if asked else []
        if "/moved" in asked:
            self.say(f"302 -\r\nLocation: {self.server.address('https')}")
        elif headers["Authorization"] != LOGIN:
            self.say('401 -\r\nWWW-Authenticate: Basic realm="camera"')
        else:
            self.say("200 -\r\nContent-Type: multipart/x-mixed-replace; boundary=f", PART * 30)

    def say(self, status, body=b""):
        self.wfile.write(f"HTTP/1.0 {status}\r\n\r\n".encode() + body)


class Camera(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Lens)
        self.heard, self._context = [], None

    def sign(self, folder):
        folder.mkdir()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate(folder))
        self._context = context

    def address(self, scheme="http", path="video"):
        return f"{scheme}://admin:{PASSWORD}@127.0.0.1:{self.server_address[1]}/{path}"

    def get_request(self):
        connection, peer = super().get_request()
        return self._context.wrap_socket(connection, True) if self._context else connection, peer

    def handle_error(self, *_):
        pass


@pytest.fixture
def camera(monkeypatch):
    monkeypatch.setattr(cameras, "RETRY_S", 0.05)
    monkeypatch.setattr(cameras, "WATCH_S", 0.02)
    with Camera() as camera:
        threading.Thread(target=camera.serve_forever, args=(0.02,), daemon=True).start()
        yield camera
        camera.shutdown()


def connect(host, address):
    host.put("/camera", json={"kind": "stream", "address": address}).raise_for_status()


def until(wanted):
    deadline = time.monotonic() + 20
    while not wanted():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def holding(folder, text=PASSWORD):
    files = (path for path in folder.rglob("*") if path.is_file() and path.stat().st_size)
    return [
        path for path in files if "-shm" not in path.name and text.encode() in path.read_bytes()
    ]


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://admin:p@ss:w@cam:554/a", "rtsp://admin:•••@cam:554/a"),
        ("http://cam/v.cgi?user=admin&pwd=x1&rate=0", "http://cam/v.cgi?user=admin&pwd=•••&rate=0"),
        ("rtsp://cam/user=a_password=x_y_channel=1", "rtsp://cam/user=a_password=•••_channel=1"),
        ("http://cam:81/v?usr=a&psw=x&codec=h264", "http://cam:81/v?usr=a&psw=•••&codec=h264"),
        ("http://cam:81/v?passcode=a@b&c&keyframes=2", "http://cam:81/v?passcode=•••&keyframes=2"),
        ("http://cam:81/v?user=me@x.org&pwd=y", "http://cam:81/v?user=me@x.org&pwd=•••"),
        ("rtsp://admin:12/3?@cam/a", "rtsp://admin:•••@cam/a"),
        ("http://cam:8080/video?fps=30", "http://cam:8080/video?fps=30"),
        ("rtsp://admin@[::1]:554/a", "rtsp://admin@[::1]:554/a"),
    ],
)
def test_only_the_password_is_left_out_of_an_address(address, shown):
    assert without_password(address) == shown


def test_the_password_is_in_one_private_file_until_the_camera_is_dropped(host, night, camera):
    folder = night.store.folder
    (folder / "private").mkdir()
    for wide in (folder, folder / "private"):
        wide.chmod(0o777)
    connect(host, camera.address())
    until(lambda: night.feed.latest)
    host.post("/backup").raise_for_status()
    (kept,) = holding(folder)
    assert kept.parent == folder / "private"
    assert sys.platform == "win32" or kept.parent.stat().st_mode & 0o777 == 0o700
    for path in ("/cameras", "/board", "/settings"):
        assert PASSWORD not in host.get(path).text
    host.delete("/camera").raise_for_status()
    assert holding(folder) == []


def test_a_camera_that_was_dropped_asks_for_its_password_and_is_sent_no_wrong_one(
    host, night, camera
):
    seat_the_players(night.store)
    connect(host, camera.address())
    host.delete("/camera")
    time.sleep(0.1)
    camera.heard.clear()
    host.post("/matches/again").raise_for_status()
    shown = board_when(host, lambda board: board["camera"]["problems"])["camera"]
    assert shown["needs_password"] and "Type it again" in shown["problems"][0]
    assert camera.heard == []


@pytest.mark.parametrize("in_mid_hand", [True, False])
def test_a_restart_brings_the_camera_back_only_in_mid_hand(host, night, camera, in_mid_hand):
    seat_the_players(store := night.store)
    add_hand(store, [play(1, "AS", FOX)]) if in_mid_hand else hand_in_doubt(store)
    connect(host, camera.address())
    night.close()
    assert bool(holding(store.folder)) == in_mid_hand
    (restarted := Night(store)).open()
    until(lambda: not restarted.feed or restarted.feed.latest)
    assert bool(restarted.feed) == store.settings.camera_on == in_mid_hand
    restarted.close()
    assert store.settings.camera.address == camera.address().replace(PASSWORD, "•••")


@pytest.mark.parametrize("scheme", ["https", "rtsps"])
def test_a_changed_certificate_is_sent_nothing_until_the_host_trusts_it(
    app, host, night, camera, tmp_path, scheme
):
    camera.sign(tmp_path / "first")
    connect(host, camera.address(scheme))
    until(lambda: camera.heard)
    host.delete("/camera")
    camera.sign(tmp_path / "second")
    time.sleep(0.1)
    camera.heard.clear()
    connect(host, camera.address(scheme))
    shown = board_when(host, lambda board: board["camera"]["problems"])["camera"]
    assert "certificate" in shown["problems"][0] and camera.heard == []
    assert host.put("/camera/certificate", json={"certificate": "0" * 64}).status_code == 409
    accept = {"url": "/camera/certificate", "json": {"certificate": shown["untrusted"]}}
    assert phone(app, host).put(**accept).status_code == 403
    host.put(**accept).raise_for_status()
    until(lambda: night.feed.latest if scheme == "https" else camera.heard)
    if scheme == "https":
        assert camera.heard[-1][1]["Host"] == f"127.0.0.1:{camera.server_address[1]}"


def test_neither_a_redirect_nor_a_proxy_leads_round_the_certificate(host, camera, tmp_path):
    camera.sign(tmp_path / "first")
    with Camera() as proxy, pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "http_proxy", f"http://127.0.0.1:{proxy.server_address[1]}")
        patch.delitem(os.environ, "no_proxy", raising=False)
        connect(host, camera.address("https", "moved"))
        board_when(host, lambda board: board["camera"]["problems"])
        host.delete("/camera")
    assert {asked.split()[1] for asked, _ in camera.heard} == {"/moved"}


def test_an_upgrade_takes_passwords_out_of_the_database_and_every_backup(tmp_path):
    (backups := tmp_path / "backups").mkdir()
    script = (Path(__file__).parent / "formats" / "8" / "database.sql").read_text("utf-8")
    paths = [backups / f"referee-{name}.sqlite" for name in ("2026-01-02-200000", "version-7")]
    for path in (*paths, tmp_path / DATABASE):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA secure_delete = 0; {script}")
            for rest in ("x" * 20_000 + f"?pwd=earlier-{PASSWORD}" * 500, "video"):
                camera = {"kind": "stream", "address": f"rtsp://admin:{PASSWORD}@127.0.0.1/{rest}"}
                statement = "UPDATE settings SET record = json_set(record, '$.camera', json(?))"
                database.execute(statement, (json.dumps(camera),))
            before = [line.replace(PASSWORD, "•••") for line in database.iterdump()]
    assert len(holding(tmp_path, f"earlier-{PASSWORD}")) == 3
    with Store(tmp_path) as store:
        assert holding(tmp_path) == []
        assert store.settings.camera.address == "rtsp://admin:•••@127.0.0.1/video"
    for path in (*paths, backups / "referee-version-8.sqlite"):
        with closing(sqlite3.connect(path)) as copy:
            assert list(copy.iterdump()) == before
            assert copy.execute("PRAGMA user_version").fetchall() == [(8,)]
