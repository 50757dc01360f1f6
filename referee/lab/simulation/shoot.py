"""A simulated game written to a folder: the video, its table file, the backs and the truth."""

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.capture.frames import Frame
from referee.capture.photos import write_photo
from referee.capture.writer import VideoWriter
from referee.game.documents import report_document
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.lab.simulation.art.packages import printed_deck
from referee.lab.simulation.evening import play_evening
from referee.lab.simulation.film import Camera
from referee.lab.simulation.props import draw_decks
from referee.lab.simulation.truth import Manners
from referee.lab.simulation.venue import Venue

CARD_PX = 90


@dataclass(frozen=True)
class Script:
    seed: int
    players: int
    hands: int
    messy: bool
    round_table: bool
    tilt_degrees: float
    faces: str | None
    rules: HouseRules


def shoot(
    script: Script, folder: Path, progress: Callable[[Iterable[Frame], float], Iterable[Frame]]
) -> None:
    rng = np.random.default_rng([script.seed, 4])
    venue = Venue.random(
        rng, script.players, script.round_table, math.radians(script.tilt_degrees), CARD_PX
    )
    manners = Manners(messy=script.messy, foul_chance=0.03 * script.messy)
    evening = play_evening(script.seed, venue, script.rules, manners, script.hands)
    decks = draw_decks(rng, script.players, printed_deck(script.faces) if script.faces else None)
    table = venue.table_file()
    table.write(folder / "table.toml")
    for seat, deck in zip(table.seats, decks, strict=True):
        write_photo(folder / f"{seat.back}", deck.enrolment_picture())
    truths = [
        json.dumps(report_document(report(hand)) | {"simulated": True}) for hand in evening.hands
    ]
    (folder / "truth.json").write_text("\n".join(truths) + "\n", "utf-8")
    camera = Camera(script.seed, evening.timeline, decks, drift=0.1 * script.messy)
    comment = (
        "Simulated by referee simulate"
        + f"; faces: {script.faces}, from GNOME Aisleriot" * bool(script.faces)
    )
    with VideoWriter(folder / "hand.mp4", venue.size, crf=24, comment=comment) as video:
        for frame in progress(camera.frames(), evening.timeline.duration_s):
            video.write(frame.t, frame.picture)
