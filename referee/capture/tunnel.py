"""An encrypted connection to a camera, which carries nothing until its certificate is trusted.

A camera in the house signs its own certificate, often for another name or a year long past.
FFmpeg can only refuse all of those or accept any, so it talks to this, on loopback.
"""

import asyncio
import contextlib
import hashlib
import socket
import ssl
import threading
from collections.abc import Callable

from referee.capture.cameras import OPEN_S

CHUNK_BYTES = 1 << 16


class Tunnel:
    """It closes by itself once it is not used. `trusts` is given the certificate's SHA-256."""

    def __init__(self, host: str, port: int, trusts: Callable[[str], bool]) -> None:
        self._camera, self._trusts = (host, port), trusts
        self.failure: OSError | UnicodeError | None = None
        self._in_use = 0
        listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = listener.getsockname()[1]
        threading.Thread(target=asyncio.run, args=(self._serve(listener),), daemon=True).start()

    async def _serve(self, listener: socket.socket) -> None:
        async with await asyncio.start_server(self._carry, sock=listener):
            await asyncio.sleep(OPEN_S)
            while self._in_use:
                await asyncio.sleep(OPEN_S)

    async def _carry(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        self._in_use += 1
        try:
            opening = asyncio.open_connection(*self._camera, ssl=_any_certificate())
            video, camera = await asyncio.wait_for(opening, OPEN_S)
            try:
                shown = camera.get_extra_info("ssl_object").getpeercert(binary_form=True)
                if shown and self._trusts(hashlib.sha256(shown).hexdigest()):
                    await asyncio.gather(_copy(asked, camera), _copy(video, answer))
            finally:
                camera.transport.abort()
        except (OSError, UnicodeError) as error:
            self.failure = error
        finally:
            answer.close()
            self._in_use -= 1


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError), contextlib.closing(target):
        while chunk := await source.read(CHUNK_BYTES):
            target.write(chunk)
            await target.drain()


def _any_certificate() -> ssl.SSLContext:
    """Cameras are seldom updated, so old ciphers will do."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.MINIMUM_SUPPORTED
    context.set_ciphers("DEFAULT:@SECLEVEL=0")
    return context
