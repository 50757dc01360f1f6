"""Webcams as stand-ins that behave as FFmpeg's drivers do, and streams that give no video."""

import errno
import http.server
import ssl
import sys
import threading
import time
import types
from fractions import Fraction

import av
import numpy as np
import pytest
from av.device import DeviceInfo
from made_up import FOX, add_hand, play, seat_the_players
from serving import board_when

from referee.capture.photos import jpeg_of
from referee.night.night import Night
from referee.storage.settings import CameraChoice
from referee.web.certificate import certificate

PICTURE = np.zeros((48, 64, 3), np.uint8)
SCREEN, FACE, OVERHEAD = "Capture screen 0", "FaceTime HD Camera", "C920  [uid:0x1420046d]"


class Laptop:
    """Its `fault` is what an open camera does instead of giving a frame."""

    def __init__(self, monkeypatch):
        self._patch, self.off = monkeypatch, threading.Event()
        self.devices, self.opened, self.fault, self.takes = [], [], None, lambda mode: True
        monkeypatch.setattr(av, "enumerate_input_devices", lambda _: self.devices)
        monkeypatch.setattr(av, "open", self._open)

    def plug(self, platform, *descriptions, media=("video",)):
        self._patch.setattr(sys, "platform", platform)
        self.devices = [
            DeviceInfo(str(n) if platform == "darwin" else f"@{text}", text, False, list(media))
            for n, text in enumerate(descriptions)
        ]

    def _open(self, address, _mode, _driver, options, **_):
        if not self.takes(options):
            raise av.error.OSError(errno.EIO, "Input/output error")
        (device,) = (d for d in self.devices if d.name == address.removeprefix("video="))
        self.opened.append((device.description, options))
        return Device(self)


class Device:
    format = types.SimpleNamespace(name="a driver")

    def __init__(self, laptop):
        self._laptop, self._due = laptop, 0
        context = types.SimpleNamespace(sample_aspect_ratio=None)
        stream = types.SimpleNamespace(codec_context=context, sample_aspect_ratio=None)
        self.streams = types.SimpleNamespace(video=[stream])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def demux(self, _stream):
        while True:
            fault, self._laptop.fault = self._laptop.fault, None
            if fault == "hang":
                self._laptop.off.wait()
            if fault == "never ready":
                self._due = float("inf")
            if time.monotonic() < self._due:
                raise av.error.BlockingIOError(errno.EAGAIN, "Resource temporarily unavailable")
            self._due = time.monotonic() + 1 / 30
            frame = av.VideoFrame.from_ndarray(PICTURE, "bgr24")
            yield types.SimpleNamespace(decode=lambda frame=frame: [frame])


@pytest.fixture
def laptop(host, monkeypatch):
    laptop = Laptop(monkeypatch)
    yield laptop
    host.delete("/camera")
    laptop.off.set()


@pytest.fixture
def in_mid_hand(night):
    seat_the_players(night.store)
    add_hand(night.store, [play(1, "AS", FOX)])


def listed(host):
    return {cam["description"]: cam["name"] for cam in host.get("/cameras").json()["webcams"]}


def choose(host, description):
    choice = {"kind": "webcam", "address": listed(host)[description]}
    host.put("/camera", json=choice).raise_for_status()


def until(wanted):
    deadline = time.monotonic() + 20
    while not wanted():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def problem(host):
    return board_when(host, lambda board: board["camera"]["problems"], 20)["camera"]["problems"][0]


def test_a_mac_camera_with_no_frame_ready_stays_open(laptop, host, night):
    laptop.plug("darwin", FACE)
    choose(host, FACE)
    until(lambda: night.feed.rate)
    assert len(laptop.opened) == 1


@pytest.mark.parametrize("fault", ["hang", "never ready"])
@pytest.mark.slow
def test_a_silent_reader_is_replaced_and_never_by_the_screen(laptop, host, night, fault):
    laptop.plug("darwin", FACE, OVERHEAD, SCREEN)
    choose(host, "C920")
    until(lambda: night.feed.latest)
    laptop.plug("darwin", FACE, SCREEN)
    laptop.fault = fault
    until(lambda: night.feed.problem == "it is not plugged in")
    last = night.feed.latest
    laptop.plug("darwin", OVERHEAD, FACE, SCREEN)
    until(lambda: night.feed.latest is not last)
    assert [description for description, _ in laptop.opened] == [OVERHEAD] * 2


def test_a_hung_camera_can_be_stopped(laptop, host, night):
    laptop.plug("win32", "C920")
    laptop.fault = "hang"
    choose(host, "C920")
    until(lambda: laptop.fault is None)
    began = time.monotonic()
    host.delete("/camera").raise_for_status()
    assert time.monotonic() - began < 5 and night.feed is None


def test_screens_and_microphones_are_not_listed_but_twins_and_capture_cards_are(laptop, host):
    laptop.plug("darwin", FACE, "C920", "C920", SCREEN)
    assert list(listed(host)) == [FACE, "C920", "C920 #2"]
    assert host.put("/camera", json={"kind": "webcam", "address": "3"}).status_code == 400
    laptop.plug("win32", "Cam Link", media=("video", "audio"))
    assert list(listed(host)) == ["Cam Link"]
    laptop.plug("win32", "Microphone", media=("audio",))
    assert listed(host) == {}


@pytest.mark.parametrize(
    ("stored", "plugged", "opened"),
    [
        (OVERHEAD, (OVERHEAD, FACE, SCREEN), OVERHEAD),
        (OVERHEAD, (FACE, SCREEN), None),
        (OVERHEAD, ("C920  [uid:0xother]", SCREEN), None),
        (OVERHEAD, (FACE, "C920", SCREEN), "C920"),
        ("C920", (FACE, OVERHEAD, SCREEN), OVERHEAD),
        ("1", (FACE, OVERHEAD, SCREEN), OVERHEAD),
        ("1", (FACE, SCREEN), None),
    ],
)
def test_after_a_restart_a_mac_opens_the_same_camera_or_none(
    in_mid_hand, laptop, night, stored, plugged, opened
):
    laptop.plug("darwin", *plugged)
    night.store.set(camera=CameraChoice(kind="webcam", address=stored), camera_on=True)
    restarted = Night(night.store)
    restarted.open()
    until(lambda: not restarted.feed or restarted.feed.latest)
    restarted.close()
    assert [description for description, _ in laptop.opened] == ([opened] if opened else [])
    assert night.store.settings.camera.address == (opened or stored)


@pytest.mark.parametrize("rate", [Fraction(30000, 1001), 60, 25])
def test_1080p_is_had_at_whatever_rate_the_camera_offers(laptop, host, night, rate):
    laptop.plug("win32", "C920")
    laptop.takes = lambda mode: (
        mode.get("video_size") != "1920x1080" or Fraction(mode.get("framerate", rate)) == rate
    )
    choose(host, "C920")
    until(lambda: night.feed.latest)
    ((_, mode),) = laptop.opened
    assert (mode["video_size"], mode["vcodec"]) == ("1920x1080", "mjpeg")


@pytest.mark.parametrize(("platform", "where"), [("darwin", "System Settings"), ("win32", "apps")])
def test_a_forbidden_camera_says_where_to_allow_it(laptop, host, platform, where):
    laptop.plug(platform, "C920")
    laptop.takes = lambda mode: False
    choose(host, "C920")
    assert "permission" in (said := problem(host)) and where in said
    assert host.get("/board").json()["camera"]["source"] == "webcam"


class Site(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        jpeg = jpeg_of(PICTURE)
        part = b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
        status, kind, body = {
            "/": (200, "text/html", b"<html><body>Camera</body></html>"),
            "/shot.jpg": (200, "image/jpeg", jpeg),
            "/locked": (401, "text/html", b""),
            "/video": (200, "multipart/x-mixed-replace; boundary=f", (part + jpeg + b"\r\n") * 30),
        }.get(self.path, (404, "text/html", b""))
        self.wfile.write(f"HTTP/1.0 {status} -\r\nContent-Type: {kind}\r\n\r\n".encode() + body)


@pytest.fixture
def site():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        yield server
        server.shutdown()


def connect(host, site, address):
    threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
    host.put("/camera", json={"kind": "stream", "address": address}).raise_for_status()


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/", "web page"), ("/shot.jpg", "still picture"), ("/locked", "password"), ("/x", "path")],
)
def test_an_address_that_gives_no_video_says_why(host, site, path, cause):
    connect(host, site, f"http://127.0.0.1:{site.server_port}{path}")
    assert cause in problem(host)


def test_a_camera_with_its_own_certificate(host, night, site, tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate(tmp_path))
    site.socket = context.wrap_socket(site.socket, server_side=True)
    connect(host, site, f"https://127.0.0.1:{site.server_port}/video")
    until(lambda: night.feed.latest)
    assert night.feed.latest.size == (64, 48)
