"""`referee calibrate`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError
from referee.game.names import find_player
from referee.game.scoring import check_players


def calibrate(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A photo or video of the deal.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The table file to write.")] = Path(
        "table.toml"
    ),
    name: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Each seat's, clockwise from the bottom."),
    ] = None,
    back: Annotated[
        list[str] | None, typer.Option(metavar="NAME=PHOTO", help="A player's back.")
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a JPEG of the zones, to check them.")
    ] = None,
) -> None:
    """Write a table file from the dealt layouts."""
    from referee.capture.feeds import GLIMPSE_S
    from referee.capture.frames import Still
    from referee.capture.media import open_media
    from referee.capture.photos import jpeg_of, read_photo
    from referee.night.camera.checks import check_picture
    from referee.pipeline import calibrate as calibration
    from referee.pipeline.setup import enrol_backs
    from referee.vision.cards.drawing import draw_zones

    for path in filter(None, (out, draw)):
        if path.exists():
            raise BadInputError(f"{path}: the file exists already")
    video = open_media(source)
    frames = video.frames() if video else [Still(0, read_photo(source))]
    proposal, frame = calibration.calibrate(frames, source)
    names = [text.strip() for text in name or proposal.table.players]
    check_players(names)
    backs = {}
    for text in back or ():
        player, found, photo = text.partition("=")
        if not found:
            raise BadInputError(f"--back {text}: write NAME=PHOTO")
        backs[find_player(player, names)] = _relative(Path(photo), out)
    table = calibration.named(proposal.table, names, backs).kept_at(out)
    options.make_folder(out.parent)
    glimpse = video.frames(GLIMPSE_S) if video else ()
    faults = check_picture(frame, None, table, enrol_backs(table), glimpse)
    table.write(out)
    if draw:
        draw.write_bytes(jpeg_of(draw_zones(frame.picture, table), 90))
    for warning in faults + [output.MIRRORED] * proposal.mirrored:
        output.warn(warning)
    output.say(f"{out}: {', '.join(names)}, clockwise from the bottom of the picture")


def _relative(photo: Path, table: Path) -> str:
    try:
        return Path(os.path.relpath(photo, table.parent)).as_posix()
    except ValueError:  # on another drive
        return photo.resolve().as_posix()
