"""`referee replay`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError
from referee.game.documents import report_document

if TYPE_CHECKING:
    from referee.storage.store import Store

LISTED = ("points", "unsure", "caller", "counts", "void")


def replay(
    hand: Annotated[
        int | None, typer.Argument(min=1, max=2**53, help="Its number in the list.")
    ] = None,
    judge: Annotated[
        bool, typer.Option("--judge", help="Judge it again from its video, keeping the rulings.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as one zip file.")
    ] = None,
    source: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Store an exported hand.")
    ] = None,
    data: options.Data = None,
    as_json: options.Json = False,
) -> None:
    """List the stored hands, or print one."""
    from referee.storage import archive, importing
    from referee.storage.store import DATABASE, Store, usual_folder

    folder = data or usual_folder()
    if source and hand:
        raise BadInputError("give either a hand's number or --import")
    if (judge or export) and not (hand or source):
        raise BadInputError("name a hand by its number; `referee replay` lists them")
    if export and export.exists():
        raise BadInputError(f"{export}: the file exists already")
    if not (source or (folder / DATABASE).exists()):
        raise BadInputError(f"{folder}: no hands are stored here; `referee serve` stores them")
    with Store(folder, writing=bool(judge or source)) as store:
        if (number := importing.import_hand(store, source) if source else hand) is None:
            _list(store, as_json)
            return
        if judge:
            from referee.night.hands.rejudging import judge_again

            judge_again(store, number, lambda fs, end: output.with_progress(fs, end, "Judging"))
        if export:
            archive.export_hand(store, number, export)
        ruled = store.hands.get(number).outcome
    for decision in ruled.unplaced:
        output.warn(f"a decision fits nothing in the hand now: {decision.model_dump_json()}")
    if as_json:
        output.print_json(report_document(ruled.report) | {"hand": number, "void": ruled.void})
    else:
        output.say(f"Hand {number}" + ", which doesn't count" * ruled.void)
        output.print_report(ruled.report)


def _list(store: "Store", as_json: bool) -> None:
    rows = []
    for match in reversed(store.matches.all()):
        day = f"{datetime.fromtimestamp(match.started):%Y-%m-%d %H:%M}"
        for line in [] if match.record.paper else match.lines:
            number = line.id
            video = store.recordings.video(number).exists()
            if as_json:
                fields = {"hand": number, "match": match.id, "video": video}
                output.print_json(fields | {key: getattr(line, key) for key in LISTED})
            points = ", ".join(f"{player} {won}" for player, won in line.points.items())
            shown = points if line.counts else "void" if line.void else "not played out"
            rows.append((number, f"{match.id}, {day}", shown, "yes" if video else "no"))
    if not as_json:
        output.print_table("", ("Hand", "Match", "Points", "Video"), rows)
        output.say(f"{len(rows)} stored")
