"""A simulated game written to a folder: the video, its table file, the backs and the truth."""

import json
from pathlib import Path

import numpy as np

from referee.capture.photos import write_photo
from referee.capture.writer import VideoWriter
from referee.game.documents import report_document
from referee.lab.simulation.art.packages import printed_deck
from referee.lab.simulation.film.flat import Camera
from referee.lab.simulation.play.evening import Evening, play_evening
from referee.lab.simulation.play.habits import Style
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.production import Production, Progress, Script
from referee.lab.simulation.props import Deck, draw_decks
from referee.lab.simulation.venue import Venue
from referee.ledger.report import report

FLAT_CARD_PX = 90
CRF = 24


def shoot(
    script: Script,
    style: Style,
    printed: str | None,
    folder: Path,
    progress: Progress,
    crf: int | None,
) -> None:
    """`printed` names a deck whose faces everyone plays with. `crf` overrides the compression."""
    faces, film = printed_deck(printed) if printed else None, folder / "hand.mp4"
    credit = f"; faces: {printed}, from GNOME Aisleriot" * bool(printed)
    comment = f"Simulated by referee simulate{credit}"
    if style is Style.LIFELIKE:
        production = Production.of(script)
        evening, decks = production.evening, production.decks(faces)
        _write_papers(evening, decks, folder)
        production.film(film, decks, evening.timeline.duration_s, comment, progress, crf)
        return
    rng, messy = np.random.default_rng([script.seed, 4]), style is Style.MESSY
    venue = Venue.random(rng, script.players, script.round_table, script.tilt, FLAT_CARD_PX)
    manners = Manners(style, foul_chance=0.03 * messy)
    evening = play_evening(script.seed, venue, script.rules, manners, script.hands)
    decks = draw_decks(rng, script.players, faces)
    frames = Camera(script.seed, evening.timeline, decks, drift=0.1 * messy).frames(script.fps)
    _write_papers(evening, decks, folder)
    with VideoWriter(film, venue.size, crf or CRF, comment, script.fps) as video:
        for frame in progress(frames, evening.timeline.duration_s):
            video.write(frame.t, frame.picture)


def _write_papers(evening: Evening, decks: list[Deck], folder: Path) -> None:
    table = evening.timeline.venue.table_file()
    table.write(folder / "table.toml")
    for seat, deck in zip(table.seats, decks, strict=True):
        write_photo(folder / f"{seat.back}", deck.enrolment_picture())
    truths = (
        report_document(report(hand))
        | {
            "simulated": True,
            "layouts": [vars(state) | {"t": round(state.t, 3)} for state in layouts],
        }
        for hand, layouts in zip(evening.hands, evening.layouts, strict=True)
    )
    lines = (f"{json.dumps(truth, default=str)}\n" for truth in truths)  # cards go by their names
    (folder / "truth.json").write_text("".join(lines), "utf-8")
