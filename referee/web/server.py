"""The web servers: HTTP on loopback for the host and, when asked, HTTPS for phones."""

import asyncio
import contextlib
import mimetypes
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Generator
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol

from referee.errors import BadInputError
from referee.web.certificate import certificate

USUAL_PORT, USUAL_LAN_PORT = 8000, 8443
MOST_CONNECTIONS = 300
MOST_SOCKETS = 350  # the rest are not even told to wait: on Windows the loop fails beyond 512
PARTING_S = 0.5  # for the last answers, once a server stops
SWITCH_S = 0.001  # Python's 5 ms would make the frame loop wait on every other thread


def listen(port: int | None, lan: bool = False) -> socket.socket:
    """With no `port`, the usual one, or else any that is free."""
    usual, flag = (USUAL_LAN_PORT, "--lan-port") if lan else (USUAL_PORT, "--port")
    try:
        return socket.create_server(("" if lan else "127.0.0.1", usual if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, lan)
        cause = (error.strerror or "refused").split(" (")[0].lower()
        raise BadInputError(f"port {port} can't be used: {cause}; try another {flag}") from None


class _Bounded(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_SOCKETS:
            transport.abort()

    def shutdown(self) -> None:
        """A phone that is asleep neither reads nor says goodbye, and must not be waited for."""
        if not self.transport.is_closing():
            super().shutdown()
        self.loop.call_later(PARTING_S, self._hang_up)

    def _hang_up(self) -> None:
        if self in self.connections:
            self.transport.abort()


class _Beside(uvicorn.Server):
    """Ctrl-C is for the host's server, which then stops this one."""

    @contextlib.contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        while self.servers:  # or it would wait for a phone that fell silent in mid-handshake
            self.servers.pop().close()
        await super().shutdown(sockets)


def _config(app: FastAPI, certificate: Path | None = None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=_Bounded,
        log_level="error",
        lifespan="off",
        proxy_headers=False,  # or a request could claim the host's scheme
        server_header=False,
        timeout_graceful_shutdown=3,
        limit_concurrency=MOST_CONNECTIONS,
        ssl_certfile=certificate,
    )


class PhoneDoor:
    """The server for phones. Until it is opened, nothing listens beyond this computer."""

    def __init__(self, folder: Path, wanted_port: int | None = None) -> None:
        self._folder, self._wanted_port = folder, wanted_port
        self._listener: socket.socket | None = None
        self._serving: tuple[uvicorn.Server, asyncio.Task[None]] | None = None
        self.port: int | None = None  # while it is open
        self.reached_at: str | None = None  # the address by which a phone last came in

    def unlock(self) -> None:
        """Phones wait at the socket until it is served."""
        if self.port is None:
            self._certificate = certificate(self._folder)
            self._listener = listen(self._wanted_port, lan=True)
            self.port = self._listener.getsockname()[1]

    async def serve(self, app: FastAPI) -> None:
        if self._listener and not self._serving:
            server = _Beside(_config(app, self._certificate))
            self._serving = server, asyncio.create_task(server.serve([self._listener]))

    async def shut(self, end_streams: Callable[[], None]) -> None:
        serving, listener = self._serving, self._listener
        self._serving = self._listener = self.port = self.reached_at = None
        end_streams()  # or it would wait for every open page to be closed
        if serving:
            serving[0].should_exit = True
            await serving[1]
        if listener:
            listener.close()


def serve(
    app: FastAPI,
    listener: socket.socket,
    phones: PhoneDoor,
    end_streams: Callable[[], None],
    browse: str | None,
) -> None:
    """Until Ctrl-C."""

    class Host(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            await phones.serve(app)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await phones.shut(end_streams)
            await super().shutdown(sockets)

    # Some Windows registries call scripts plain text, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    sys.setswitchinterval(SWITCH_S)
    if browse:
        threading.Thread(target=webbrowser.open, args=(browse,), daemon=True).start()
    # Windows' usual loop closes the listening socket for good after one failed accept, as when a
    # phone leaves the Wi-Fi in mid-handshake (CPython issue 93821).
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with contextlib.suppress(KeyboardInterrupt), runner:
        runner.run(Host(_config(app)).serve([listener]))
