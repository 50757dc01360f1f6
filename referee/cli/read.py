"""`referee read`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import options, output

if TYPE_CHECKING:
    from referee.capture.video import Video
    from referee.table.faces import Lettering


def read(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Photos or videos.")],
    draw: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write annotated photos here.")
    ] = None,
    indices: options.Indices = None,
    as_json: options.Json = False,
) -> None:
    """List the cards in photos, or the cards that land in videos. Needs no table file."""
    from referee.capture.media import open_media
    from referee.table.faces import Lettering

    media = [open_media(path) for path in files]  # so that a bad name stops it before any output
    if draw:
        options.make_folder(draw)
    lettering = Lettering.named([indices])
    for path, video in zip(files, media, strict=True):
        if video:
            _read_video(path, video, lettering, as_json)
        else:
            _read_photo(path, lettering, draw, as_json)


def _read_video(path: Path, video: "Video", lettering: "Lettering", as_json: bool) -> None:
    from referee.pipeline.landings import find_landings, view_of

    landings = []
    if view := view_of(video.frames()):
        frames = output.with_progress(video.frames(), video.duration_s, "Reading")
        landings = find_landings(frames, view, lettering)
    output.warn(video.warning)
    rows = [(round(x.t, 2), x.card, round(x.confidence, 3), x.side) for x in landings]
    if as_json:
        listed = [dict(zip(("t", "card", "confidence", "from"), row, strict=True)) for row in rows]
        output.print_json({"file": str(path), "landings": listed})
    else:
        output.say(f"{path}: {len(rows)} landed")
        shown = [(*row[:3], row[3] or "") for row in rows]
        output.print_table("", ("Time", "Card", "Confidence", "From"), shown)


def _read_photo(path: Path, lettering: "Lettering", draw: Path | None, as_json: bool) -> None:
    from referee.capture.photos import read_photo, write_photo
    from referee.table.observations import lettered
    from referee.vision.cards.drawing import draw_cards
    from referee.vision.photo import cards_in_photo

    picture = read_photo(path)
    cards = lettered(cards_in_photo(picture), lettering)
    cards.sort(key=lambda card: (not card.top, card.middle))
    if draw:
        write_photo(options.unused_photo(draw, path.stem), draw_cards(picture, cards))
    if as_json:
        listed = [
            {
                "card": card.name,
                "top": bool(card.top),
                "confidence": round(card.confidence, 3),
                "corners": card.corners.round(1).tolist(),
            }
            for card in cards
        ]
        output.print_json({"file": str(path), "cards": listed})
        return
    faces = [card for card in cards if not card.face_down]
    tops = " ".join(card.name or "?" for card in faces if card.top) or "no cards face up"
    others = {"covered": sum(not card.top for card in faces), "face down": len(cards) - len(faces)}
    output.say("; ".join([f"{path}: {tops}", *(f"{n} {kind}" for kind, n in others.items() if n)]))
