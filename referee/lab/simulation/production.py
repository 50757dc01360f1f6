"""A lifelike game from a seed: the room, the people, their play, their decks and the camera."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np

from referee.capture.frames import Decoded, Frame
from referee.capture.writer import VideoWriter
from referee.game.rules import HouseRules
from referee.lab.simulation.art.library import Faces
from referee.lab.simulation.film.lifelike import LifelikeCamera
from referee.lab.simulation.film.webcam import WebcamKind
from referee.lab.simulation.people.cast import Cast
from referee.lab.simulation.play.evening import Evening, play_evening
from referee.lab.simulation.play.habits import Style
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.props import Deck, draw_decks
from referee.lab.simulation.rooms import furnish

FOUL_CHANCE = 0.01
CUT_OFF_S = 600.0
LEISURELY_TABLES = 0.2
# With one thread, the film is the same on any number of cores.
COMPACT = {"preset": "faster", "x264-params": "threads=1"}

Progress: TypeAlias = Callable[[Iterable[Frame], float], Iterable[Frame]]


@dataclass(frozen=True)
class Script:
    seed: int
    players: int
    round_table: bool
    tilt: float  # radians off vertical
    fps: int
    rules: HouseRules
    hands: int = 1
    spread: tuple[bool, ...] = (True,)  # whether each hand in turn is laid out in rows


@dataclass(frozen=True, eq=False)
class Production:
    """Making one takes a moment. No picture is drawn until it is asked for."""

    seed: int
    evening: Evening
    cast: Cast
    webcam: WebcamKind

    @classmethod
    def of(cls, script: Script) -> "Production":
        rng = np.random.default_rng([script.seed, 7])
        venue = furnish(rng, script.players, script.round_table, script.tilt)
        musing_s = rng.exponential(1.0) * (rng.random() < LEISURELY_TABLES)
        patience = rng.uniform(0.6, 1.8)
        manners = Manners(Style.LIFELIKE, FOUL_CHANCE, script.spread, CUT_OFF_S, musing_s, patience)
        evening = play_evening(int(rng.integers(2**32)), venue, script.rules, manners, script.hands)
        cast = Cast.random(rng, evening.timeline)
        return cls(script.seed, evening, cast, WebcamKind.random(rng, script.fps))

    def decks(self, faces: Faces | None = None) -> list[Deck]:
        seats = len(self.evening.timeline.venue.seats)
        return draw_decks(np.random.default_rng([self.seed, 2]), seats, faces)

    def camera(self, decks: list[Deck]) -> LifelikeCamera:
        return LifelikeCamera(self.seed, self.cast, decks, self.webcam)

    def film(
        self,
        path: Path,
        decks: list[Deck],
        until_s: float,
        comment: str = "",
        progress: Progress = lambda frames, _: frames,
        crf: int | None = None,
    ) -> None:
        """With `crf`, it is compressed for keeping, and not as the webcam would."""
        size, webcam = self.evening.timeline.venue.size, self.webcam
        encoding = {**COMPACT, "crf": str(crf)} if crf else webcam.encoding
        with VideoWriter(path, size, comment=comment, fps=webcam.fps, options=encoding) as video:
            for frame in progress(self.camera(decks).frames(until_s), until_s):
                assert isinstance(frame, Decoded) and frame.as_decoded
                video.write_frame(frame.t, frame.as_decoded)
