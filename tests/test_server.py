"""The servers under the mishaps of a house's Wi-Fi."""

import contextlib
import socket
import ssl
from urllib.parse import urlsplit

import pytest
from serving import Server

# As on Windows: the usual loop gives up a listener at its first failed accept, and one does fail.
LIKE_WINDOWS = """
import asyncio, errno, socket

class UsualLoop(asyncio.SelectorEventLoop):
    def _accept_connection(self, factory, listener, *rest):
        self.remove_reader(listener.fileno())
        listener.close()

asyncio.new_event_loop = asyncio.events.new_event_loop = UsualLoop
accept, failures = socket.socket.accept, [OSError(errno.ECONNRESET, "the phone has left")]

def flaky(listener):
    if failures and not listener.getblocking():  # on Windows, a socket pair accepts too
        raise failures.pop()
    return accept(listener)

socket.socket.accept = flaky
"""


def test_the_server_outlives_a_failed_accept_and_a_flood(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server("serve", "--data", tmp_path / "data") as server:
        assert server.client.get("/board").status_code == 200
        with contextlib.ExitStack() as flood:
            for _ in range(360):
                last = flood.enter_context(socket.create_connection(("127.0.0.1", server.port), 9))
            with contextlib.suppress(ConnectionResetError):
                assert last.recv(1) == b""
        assert "the phone has left" in server.errors


@pytest.mark.parametrize("asked", [b"", b"/api/me", b"/api/source"])
def test_ctrl_c_waits_for_no_phone_that_has_fallen_asleep(tmp_path, asked):
    with Server("serve", "--data", tmp_path, "--lan", "--lan-port", 0) as server:
        port = urlsplit(server.client.get("/guests").json()["players"][0]["url"]).port
        trusting = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
        trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
        mute, plain = (socket.create_connection(("127.0.0.1", port), 30) for _ in range(2))
        with mute, trusting.wrap_socket(plain, server_hostname="127.0.0.1") as phone:
            if asked:
                phone.sendall(b"GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" % asked)
                assert phone.recv(12) == b"HTTP/1.1 200"
            with contextlib.closing(server.boards()) as page:
                next(page)
                assert "The scores are kept" in server.stop()
        assert (server.process.returncode, server.errors) == (0, "")
