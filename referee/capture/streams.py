"""Network cameras: which addresses will do, and why one gives no video."""

import errno
import socket
from collections.abc import Iterator
from urllib.parse import urlsplit

import av

from referee.capture.cameras import NO_ANSWER, Way
from referee.errors import BadInputError

SCHEMES = ("rtsp", "rtsps", "http", "https")
OPTIONS = {
    "protocol_whitelist": "rtsp,rtsps,rtp,udp,tcp,http,https,tls",
    # No playlists, which could name other addresses.
    "format_whitelist": "rtsp,mpjpeg,mjpeg,mpegts,flv,mp4,matroska,webm,h264,hevc",
    "rtsp_transport": "tcp",
    "analyzeduration": "500000",
    "fpsprobesize": "0",
    "tls_verify": "0",  # a camera in the house signs its own certificate
}


class StreamSource:
    def __init__(self, url: str) -> None:
        self._url, self.label = url, _label(url)

    def ways(self) -> Iterator[Way]:
        yield Way(self._url, OPTIONS)

    def explain(self, error: av.FFmpegError | None) -> str:
        if isinstance(error, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
            return "it wants the right name and password. Write NAME:PASSWORD@ before its host"
        if isinstance(error, av.HTTPNotFoundError):
            return "it has nothing at that path. Its manual or its app gives the stream's address"
        if isinstance(error, av.HTTPError):
            return "it refuses to send video. It may serve only one viewer at a time"
        if isinstance(error, av.ExitError | OSError) and error.errno != errno.EIO:
            return f"{NO_ANSWER}. Check the address, and that the camera is on the same network"
        try:  # FFmpeg gives the same error for an unknown name as for a web page
            socket.getaddrinfo(urlsplit(self._url).hostname, None)
        except (OSError, UnicodeError):
            return "no camera on the network has that name"
        return (
            "that address gives no video; it may be a web page or a still picture. "
            "Give the address of the stream itself, which often ends in /video"
        )


def _label(url: str) -> str:
    """Checks the address, and names it without its password."""
    try:
        parts = urlsplit(url)
        if parts.scheme in SCHEMES and parts.hostname and url.isprintable():
            return f"{parts.scheme}://{parts.hostname}" + (f":{parts.port}" if parts.port else "")
    except ValueError:
        pass
    raise BadInputError("a stream's address starts with rtsp:// or http://, and names a host")
