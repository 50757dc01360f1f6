"""The web server, on loopback only."""

import contextlib
import mimetypes
import socket
import threading
import webbrowser
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from referee.errors import BadInputError

USUAL_PORT = 8000

# Some Windows registries call scripts plain text, and browsers then refuse them as modules.
mimetypes.add_type("text/javascript", ".js")


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = (error.strerror or "refused").split(" (")[0].lower()
        raise BadInputError(f"port {port} can't be used: {cause}; try another --port") from None


def serve(
    app: FastAPI, listener: socket.socket, end_streams: Callable[[], None], browse: str | None
) -> None:
    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            end_streams()  # or it would wait for every open page to be closed
            await super().shutdown(sockets)

    if browse:
        threading.Thread(target=webbrowser.open, args=(browse,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)).run(
            [listener]
        )
