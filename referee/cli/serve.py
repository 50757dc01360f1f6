"""`referee serve` and `referee demo`."""

import signal
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="8000, or a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")]


def serve(
    port: Port = None,
    data: options.Data = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones in the house join, or be the camera.")
    ] = False,
    lan_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="For phones: 8443, or a free one.")
    ] = None,
    no_browser: NoBrowser = False,
) -> None:
    """Run a game night from the dashboard, with a camera or without."""
    from referee.storage.store import usual_folder

    if lan_port is not None and not lan:
        raise BadInputError("--lan-port needs --lan")
    _run(data or usual_folder(), port, lan, lan_port, no_browser, demo=False)


def demo(port: Port = None, no_browser: NoBrowser = False) -> None:
    """Show the dashboard while the referee watches the sample hand, as if it were live."""
    with tempfile.TemporaryDirectory(prefix="referee-demo-", ignore_cleanup_errors=True) as folder:
        _run(Path(folder), port, False, None, no_browser, demo=True)


def _run(
    folder: Path, port: int | None, lan: bool, lan_port: int | None, no_browser: bool, demo: bool
) -> None:
    from referee.night.demo import play_sample
    from referee.night.night import Night
    from referee.storage.store import Store
    from referee.web import server
    from referee.web.app import create_app
    from referee.web.lan import certificate

    with ExitStack() as stack:
        night = Night(stack.enter_context(Store(folder)))
        listener = stack.enter_context(server.listen(port))
        phones = stack.enter_context(server.listen(lan_port, lan=True)) if lan else None
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(night.close)
        night.open()
        if demo:
            play_sample(night)
        app = create_app(night, phones.getsockname()[1] if phones else None, demo)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        output.say(f"The dashboard is at {address} (Ctrl-C stops it)")
        if phones:
            output.say("Phones join by the QR code on its Settings page.")
        secured = (phones, certificate(folder)) if phones else None
        server.serve(app, listener, secured, night.closed.set, None if no_browser else address)
    if not demo:
        output.say(f"Stopped. The scores are kept in {folder}")
