"""`referee demo`."""

from typing import Annotated

import typer

from referee.cli import output
from referee.files import shipped


def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8000, or a free one.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
) -> None:
    """Show the dashboard while the referee watches the sample hand, as if it were live."""
    from referee.web.app import create_app
    from referee.web.screening import Screening
    from referee.web.server import listen, serve

    with listen(port) as listener:
        screening = Screening(
            shipped("sample_videos") / "sample.mp4",
            shipped("calibration") / "sample" / "table.toml",
        )
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        output.say(f"The dashboard is at {address} (Ctrl-C stops it)")
        serve(create_app(screening), listener, screening.close, None if no_browser else address)
