"""The webcams that are plugged in, by names that outlast a restart, and the ways to open one."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import av

from referee.capture.cameras import Way

DRIVERS = {"darwin": "avfoundation", "win32": "dshow"}  # otherwise v4l2
# Uncompressed, USB 2 carries only about five 1080p frames a second.
MJPG = {"v4l2": {"input_format": "mjpeg"}, "dshow": {"vcodec": "mjpeg"}}
SIZES = ("1920x1080", "1280x720")
# A Mac takes only a rate that the camera lists, to a hundredth.
FAST_RATES = ("30", "30000/1001", "60", "60000/1001", "50", "25", "24")
SLOW_RATES = ("20", "15")
SCREEN = re.compile(r"Capture screen \d+")
MAC_IDS = re.compile(r"\s*\[(uid|serial):.*")
PERMISSIONS = {
    "avfoundation": "allow your terminal in System Settings, under Privacy & Security, Camera, "
    "and start the referee again",
    "dshow": "let desktop apps use the camera in Settings, under Privacy & security, Camera",
    "v4l2": "add yourself to the group 'video'",
}


@dataclass(frozen=True)
class Webcam:
    name: str
    description: str = field(compare=False)


def list_webcams() -> list[Webcam]:
    return list(_plugged_in())


def find_webcam(name: str) -> Webcam | None:
    """`name` may also be a Mac camera's number, as in the settings of version 1."""
    webcams = _plugged_in()
    found = [webcam for webcam, address in webcams.items() if name in (webcam.name, address)]
    if not found and _driver() == "avfoundation":  # one FFmpeg gives the ids, and another doesn't
        found = [w for w in webcams if name == w.description or w.name == MAC_IDS.sub("", name)]
    return found[0] if found else None


class WebcamSource:
    def __init__(self, webcam: Webcam) -> None:
        self._webcam, self.label = webcam, webcam.description

    def ways(self) -> Iterator[Way]:
        for mode in _modes():
            # Each time, since a Mac gives an unplugged camera's number to the next, or to a screen.
            if (address := _plugged_in().get(self._webcam)) is None:
                return
            yield Way(address, mode, _driver())

    def explain(self, error: av.FFmpegError | None) -> str:
        if error is None or self._webcam not in _plugged_in():
            return "it is not plugged in"
        # FFmpeg gives the same error for a camera that is forbidden and for one that is in use.
        return (
            "it won't open. Close any other program that uses it. If it has no permission, "
            + PERMISSIONS[_driver()]
        )


def _driver() -> str:
    return DRIVERS.get(sys.platform, "v4l2")


def _plugged_in() -> dict[Webcam, str]:
    """With the address that FFmpeg has for each just now."""
    driver = _driver()
    try:
        devices = av.enumerate_input_devices(driver)
    except (av.FFmpegError, ValueError):
        return {}
    devices = [d for d in devices if "video" in d.media_types or not d.media_types]
    if driver != "avfoundation":
        prefix = "video=" if driver == "dshow" else ""
        return {Webcam(d.name, d.description): prefix + d.name for d in devices}
    webcams, twins = {}, Counter[str]()
    for device in devices:
        label = MAC_IDS.sub("", device.description)
        if not SCREEN.match(label):
            twins[label] += 1
            numbered = label if twins[label] == 1 else f"{label} #{twins[label]}"
            name = numbered if label == device.description else device.description
            webcams[Webcam(name, numbered)] = device.name
    return webcams


def _modes() -> Iterator[dict[str, str]]:
    """The best first. Any rate will do before a picture that is too small to read."""
    codings = [MJPG[_driver()], {}] if _driver() in MJPG else [{}]
    for rates in (FAST_RATES, (*SLOW_RATES, None)):
        for size in SIZES:
            for coding in codings:
                for rate in rates:
                    yield {"video_size": size, **coding, **({"framerate": rate} if rate else {})}
    yield from ({"framerate": rate} for rate in FAST_RATES)
    yield {}
