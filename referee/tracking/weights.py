"""The numbers that `referee fit` learns from simulated hands. Each is a logarithm of odds."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import TypeAlias

from referee.files import shipped

FILE_NAME = "tracking.json"
Signs: TypeAlias = Mapping[str, float]  # how strongly each sign of something showed


@dataclass(frozen=True)
class Weights:
    lying: Signs  # that a card which shows a corner lies on the table
    playing: Signs  # that a center card is one player's, against another's
    laying: Signs  # that their arm laid it, by the arms alone. Only borrowing needs this
    racing: Signs  # that another player tried to lay it too
    dealt: Signs  # that one of a seat's piles is its Nertz pile, against another
    moves: Signs  # of each move, against none

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads((shipped("models") / FILE_NAME).read_bytes()))


def weighed(signs: Signs, weights: Signs) -> float:
    return sum(weights[name] * strength for name, strength in signs.items())
