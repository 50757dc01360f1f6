"""A lifelike game from a seed: the room, the people, their play, their decks and the camera."""

from dataclasses import dataclass

import numpy as np

from referee.game.events import Call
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


@dataclass(frozen=True)
class Script:
    seed: int
    players: int
    round_table: bool
    tilt: float  # radians off vertical
    fps: int
    rules: HouseRules
    hands: int = 1
    called_within_s: float | None = None  # the cards are dealt afresh until someone calls in time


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
        longest_s = script.called_within_s or Manners.longest_s
        manners = Manners(Style.LIFELIKE, FOUL_CHANCE, longest_s=longest_s)
        while True:
            deal = int(rng.integers(2**32))
            evening = play_evening(deal, venue, script.rules, manners, script.hands)
            if not script.called_within_s or all(hand.events(Call) for hand in evening.hands):
                break
        cast = Cast.random(rng, evening.timeline)
        return cls(script.seed, evening, cast, WebcamKind.random(rng, script.fps))

    def decks(self, faces: Faces | None = None) -> list[Deck]:
        return draw_decks(np.random.default_rng([self.seed, 2]), len(self.cast.people), faces)

    def camera(self, decks: list[Deck]) -> LifelikeCamera:
        return LifelikeCamera(self.seed, self.cast, decks, self.webcam)
