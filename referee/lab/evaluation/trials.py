"""The lifelike hand that a seed stands for, and its film."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.capture.writer import VideoWriter
from referee.game.rules import HouseRules
from referee.lab.simulation.film.webcam import ENCODING
from referee.lab.simulation.production import Production, Script

AFTER_CALL_S = 2.5
LONGEST_S = 90.0  # to keep filming short
# Any ten seeds in a row have each of these tables, and each of these cameras.
PLAYERS = (4, 3, 2, 4, 5, 4, 3, 6, 4, 3)
FPS = (30, 15, 60, 30, 24, 30, 20, 15, 25, 30)
MOST_AT_A_ROUND_TABLE = 4  # more would need a finer camera than 1080p


@dataclass(frozen=True, eq=False)
class Trial:
    production: Production
    with_spread: bool  # otherwise the film ends soon after the call

    @classmethod
    def of(cls, seed: int) -> "Trial":
        rng, players = np.random.default_rng([seed, 1]), PLAYERS[seed % len(PLAYERS)]
        script = Script(
            seed=seed,
            players=players,
            round_table=players <= MOST_AT_A_ROUND_TABLE and rng.random() < 0.25,
            tilt=rng.uniform(0.2, 0.4) if seed % 3 == 0 else rng.uniform(0, 0.12),
            fps=FPS[(seed + seed // len(FPS) * 3) % len(FPS)],
            rules=HouseRules(),
            called_within_s=LONGEST_S,
        )
        production = Production.of(script)
        return cls(production, with_spread=seed % 4 == 0 and not production.evening.left_out)

    @property
    def scored_at_s(self) -> float:
        """When the table looks up at the score."""
        return self.production.evening.ends_s[0] + AFTER_CALL_S

    def film(self, path: Path) -> None:
        production, timeline = self.production, self.production.evening.timeline
        webcam, camera = production.webcam, production.camera(production.decks())
        with VideoWriter(
            path, timeline.venue.size, webcam.crf, fps=webcam.fps, options=ENCODING
        ) as video:
            for frame in camera.frames(
                timeline.duration_s if self.with_spread else self.scored_at_s
            ):
                video.write(frame.t, frame.picture)
