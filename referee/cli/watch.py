"""`referee watch`."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError
from referee.game.documents import report_document
from referee.game.events import Call
from referee.game.match import standings
from referee.game.names import find_player
from referee.game.report import Report
from referee.game.scoring import check_players
from referee.ledger.report import report


def watch(
    video_path: Annotated[Path, typer.Argument(metavar="VIDEO")],
    table_path: Annotated[
        Path | None,
        typer.Option("--table", metavar="FILE", help="Otherwise seats are found from the deal."),
    ] = None,
    until: Annotated[
        float | None,
        typer.Option(metavar="TIME", parser=options.seconds, help="Stop reading here."),
    ] = None,
    call_at: Annotated[
        float | None,
        typer.Option(
            metavar="TIME",
            parser=options.seconds,
            help="When the call came, as 74.5 or 1:14.5; otherwise it is inferred.",
        ),
    ] = None,
    caller: options.Caller = None,
    evidence: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write a clip of each race and foul here.")
    ] = None,
    bonus: options.Bonus = None,
    penalty: options.Penalty = None,
    rules: options.Rules = None,
    indices: options.Indices = None,
    as_json: options.Json = False,
) -> None:
    """Referee a recorded game: plays, races, fouls, the call and the score of each hand."""
    from referee.capture.photos import is_photo
    from referee.capture.video import Video
    from referee.films.evidence import save_evidence
    from referee.pipeline import setup
    from referee.pipeline.calibrate import calibrate
    from referee.pipeline.watch import watch as watch_frames
    from referee.table.faces import Lettering
    from referee.table.table_file import TableFile
    from referee.vision.scene.picture_rate import slowness
    from referee.vision.scene.view import REFRAMED, View

    house = options.house_rules(rules, bonus, penalty)
    if until is not None and not until > 0:
        raise BadInputError(f"--until must be more than 0 seconds, not {until}")
    if is_photo(video_path):
        raise BadInputError(f"{video_path}: a photo, not a video; use `count` or `read`")
    video, view = Video(video_path), None
    if table_path:
        table = TableFile.read(table_path)
    else:
        proposal, frame = calibrate(video.frames(until), video_path)
        table = proposal.table
        view = replace(View.fitted(table, frame.size, []), mirrored=proposal.mirrored)
        output.tell(f"{len(table.seats)} seats, numbered clockwise from the bottom of the picture")
    check_players(table.players, house)
    length_s = min(video.duration_s or math.inf, until or math.inf)
    call = _call(call_at, caller and find_player(caller, table.players), length_s)
    if evidence:
        options.make_folder(evidence)
    backs = setup.enrol_backs(table)
    view = view or setup.required_view(table, video, until)
    for warning in setup.back_warnings(backs) + [output.MIRRORED] * view.mirrored:
        output.warn(warning)
    frames = output.with_progress(video.frames(until), length_s, "Watching")
    reports: list[Report] = []
    rates: list[float] = []
    last = None
    for progress in watch_frames(frames, view, backs, house, call, Lettering.named([indices])):
        last = progress.seen
        rates += filter(None, [last.observation.sight.rate])
        if not progress.finished:
            continue
        reports.append(report(progress.hand))
        clips = save_evidence(Video(video_path), view, reports[-1], evidence) if evidence else {}
        if as_json:
            output.print_json(report_document(reports[-1], {e: str(p) for e, p in clips.items()}))
        else:
            output.print_report(reports[-1])
    output.warn(video.warning)
    output.warn(REFRAMED if last and last.view.is_reframed_from(view) else None)
    # The rate over the slowest part of the video that is more than a hiccup.
    output.warn(slowness(sorted(rates)[len(rates) // 4] if rates else None))
    if len(reports) > 1 and not as_json:
        output.print_standings(standings([r.scores for r in reports], house)[-1])


def _call(t: float | None, by: str | None, length_s: float) -> Call | None:
    if t is None:
        if by:
            raise BadInputError("--caller needs --call-at, the time of the call")
        return None
    if not 0 <= t <= length_s:
        raise BadInputError(f"--call-at {t} is outside the video, which runs to {length_s:.1f} s")
    return Call(t, by)
