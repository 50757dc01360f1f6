"""`referee serve` and `referee demo`."""

import signal
import socket
import tempfile
import time
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError, InUseError

PORT_FILE = "port"
STARTING_S = 10

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="8000, or a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")]


def serve(
    port: Port = None,
    data: options.Data = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones join from the start.")] = False,
    lan_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="For phones: 8443, or a free one.")
    ] = None,
    no_browser: NoBrowser = False,
) -> None:
    """Run a game night from the dashboard, with a camera or without."""
    from referee.storage.store import usual_folder

    if lan_port is not None and not lan:
        raise BadInputError("--lan-port needs --lan")
    folder = data or usual_folder()
    try:
        _run(folder, port, lan, lan_port, no_browser, demo=False)
    except InUseError:
        # A start that asks for more than the page wants a server of its own.
        if no_browser or lan or not (running := _running_port(folder)):
            raise
        if port not in (None, 0, running):
            raise
        output.say(f"The referee is running already, at {_address(running)}")
        webbrowser.open(_address(running))


def _address(port: int) -> str:
    return f"http://127.0.0.1:{port}/"


def _running_port(folder: Path) -> int | None:
    """Of the referee that has the folder, which may still be starting."""
    deadline = time.monotonic() + STARTING_S
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            port = int((folder / PORT_FILE).read_text())
            socket.create_connection(("127.0.0.1", port), STARTING_S).close()
            return port
        time.sleep(0.2)
    return None


def demo(port: Port = None, no_browser: NoBrowser = False) -> None:
    """Show the dashboard while the referee watches a simulated hand, as if it were live."""
    with tempfile.TemporaryDirectory(prefix="referee-demo-", ignore_cleanup_errors=True) as folder:
        _run(Path(folder), port, False, None, no_browser, demo=True)


def _run(
    folder: Path, port: int | None, lan: bool, lan_port: int | None, no_browser: bool, demo: bool
) -> None:
    from referee.night.club import admission
    from referee.night.demo import play_demo
    from referee.night.night import Night
    from referee.storage.store import Store
    from referee.web import server
    from referee.web.app import create_app

    with ExitStack() as stack:
        night = Night(store := stack.enter_context(Store(folder)))
        listener = stack.enter_context(server.listen(port))
        port = int(listener.getsockname()[1])
        (folder / PORT_FILE).write_text(str(port))
        stack.callback((folder / PORT_FILE).unlink, missing_ok=True)
        phones = server.PhoneDoor(folder, lan_port)
        admission.current(store)  # a long night keeps the door open for longer
        if lan or time.time() < store.settings.phones_until:
            phones.unlock()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(night.close)
        night.open()
        if demo:
            play_demo(night)
        app = create_app(night, phones, demo)
        output.say(f"The dashboard is at {_address(port)} (Ctrl-C stops it)")
        server.serve(
            app, listener, phones, night.begin_closing, None if no_browser else _address(port)
        )
    if not demo:
        output.say(f"Stopped. The scores are kept in {folder}")
