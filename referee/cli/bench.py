"""`referee bench`."""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError


def bench(
    video: Annotated[Path | None, typer.Argument(help="Otherwise the sample hand.")] = None,
    table: Annotated[Path | None, typer.Option(metavar="FILE", help="Its table file.")] = None,
    laps: Annotated[
        int, typer.Option(min=1, max=100, help="Watch it this many times over, as one video.")
    ] = 1,
    live: Annotated[
        bool, typer.Option(help="Play it as a live camera too, with eight pages open.")
    ] = True,
    as_json: options.Json = False,
) -> None:
    """Measure the speed on this computer. Close other programs first; it takes a few minutes."""
    from referee.lab.benchmarks import answers, files, judging
    from referee.lab.benchmarks.live import live as played_live
    from referee.lab.benchmarks.measuring import apart
    from referee.night.demo import sample

    if video is None and table is None:
        film, seats = sample()
        video, table = film.path, seats.path
    if video is None or table is None:
        raise BadInputError("give both a video and its --table, or neither")
    output.tell("Watching")
    figures = apart(files.watching, video, table, laps) | apart(files.decoding, video)
    figures["watch_over_decoding"] = figures["decoding_fps"] / figures["watch_fps"]
    if importlib.util.find_spec("ultralytics"):
        figures |= apart(files.stock, video)
        figures["watch_times_stock_yolo"] = figures["watch_fps"] / figures["stock_yolo_fps"]
    else:
        output.warn("the stock detector is left out: it needs the train extra")
    figures |= answers.commands() | apart(answers.photo, video) | apart(answers.long_history)
    figures |= apart(answers.phone_count) | apart(judging.long_hand)
    figures |= apart(answers.long_season)
    if live:
        output.tell("Playing it live")
        figures |= apart(played_live, video, table)
    rounded = {name: round(value, 2 if value < 20 else None) for name, value in figures.items()}
    if as_json:
        output.print_json(rounded)
    else:
        output.print_table(video.name, ("Figure", "Value"), rounded.items())
