"""Network cameras: which addresses will do, and why one gives no video."""

import errno
import socket
import ssl
from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

import av

from referee.capture.cameras import NO_ANSWER, Way
from referee.capture.passwords import LEFT_OUT
from referee.capture.tunnel import Tunnel
from referee.errors import BadInputError

SCHEMES = ("rtsp", "rtsps", "http", "https")
ENCRYPTED_PORTS = {"rtsps": 322, "https": 443}
OPTIONS = {
    "protocol_whitelist": "rtsp,rtsps,rtp,udp,tcp,http,https,tls",
    # No playlists, which could name other addresses.
    "format_whitelist": "rtsp,mpjpeg,mjpeg,mpegts,flv,mp4,matroska,webm,h264,hevc",
    "rtsp_transport": "tcp",
    "analyzeduration": "500000",
    "fpsprobesize": "0",
    "tls_verify": "0",  # for a plain address that sends the referee on to an encrypted one
}
# Neither a redirect nor a proxy may take the password round the tunnel.
TUNNELLED = OPTIONS | {"protocol_whitelist": "rtsp,rtp,tcp,http", "http_proxy": "none"}
UNREACHED = f"{NO_ANSWER}. Check the address, and that the camera is on the same network"
UNKNOWN = "no camera on the network has that name"


class StreamSource:
    """`trusts` is given an encrypted camera's host and port, and its certificate's SHA-256."""

    def __init__(self, url: str, trusts: Callable[[str, str], bool]) -> None:
        self._url, self.label, self._trusts = url, _label(url), trusts
        self._parts = parts = urlsplit(url)
        self._port = parts.port or ENCRYPTED_PORTS.get(parts.scheme, 0)
        self._tunnel: Tunnel | None = None
        self.place = f"{parts.hostname}:{self._port}"
        self.lacks_password = LEFT_OUT in url
        self.untrusted: str | None = None  # the certificate that it shows, if that is refused

    def ways(self) -> Iterator[Way]:
        parts = self._parts
        if self.lacks_password:  # wrong ones would make the camera lock its owner out
            return
        if parts.scheme not in ENCRYPTED_PORTS:
            yield Way(self._url, OPTIONS)
            return
        self._tunnel = Tunnel(parts.hostname or "", self._port, self._check)
        login, at, host = parts.netloc.rpartition("@")
        near = f"{login}{at}127.0.0.1:{self._tunnel.port}"
        address = parts._replace(scheme=parts.scheme.removesuffix("s"), netloc=near).geturl()
        yield Way(address, TUNNELLED | {"headers": f"Host: {host}\r\n"})

    def _check(self, certificate: str) -> bool:
        self.untrusted = None if self._trusts(self.place, certificate) else certificate
        return self.untrusted is None

    def explain(self, error: av.FFmpegError | None) -> str:
        if self.lacks_password:
            return "its password is not kept while it is off. Type it again, under Set up"
        if self._tunnel and (failure := self._tunnel.failure):
            self.untrusted = None
            if isinstance(failure, ssl.SSLError):
                return "it offers no encryption at that port. Check the address"
            return UNKNOWN if isinstance(failure, socket.gaierror | UnicodeError) else UNREACHED
        if self.untrusted:
            return (
                "its certificate is not the one that it first showed, so it may be another "
                "device. No password was sent"
            )
        if isinstance(error, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
            return "it wants the right name and password. Write NAME:PASSWORD@ before its host"
        if isinstance(error, av.HTTPNotFoundError):
            return "it has nothing at that path. Its manual or its app gives the stream's address"
        if isinstance(error, av.HTTPError):
            return "it refuses to send video. It may serve only one viewer at a time"
        if isinstance(error, av.ExitError | OSError) and error.errno != errno.EIO:
            return UNREACHED
        try:  # FFmpeg gives the same error for an unknown name as for a web page
            socket.getaddrinfo(self._parts.hostname, None)
        except (OSError, UnicodeError):
            return UNKNOWN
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
    signs = ". In a password, write / as %2F, ? as %3F and # as %23" * ("@" in url)
    raise BadInputError(
        f"a stream's address starts with rtsp:// or http://, and names a host{signs}"
    )
