"""The numbers that `referee fit` learns from simulated hands. Each is a logarithm of odds."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import TypeAlias

from pydantic import TypeAdapter

from referee.files import shipped
from referee.tracking.nets import Net

FILE_NAME = "tracking.json"
Signs: TypeAlias = Mapping[str, float]  # how strongly each sign of something showed


@dataclass(frozen=True)
class Weights:
    lying: Signs  # that a card which shows a corner lies on the table
    laying: Signs  # that their arm laid it, by the arms alone. Only borrowing needs this
    racing: Signs  # that another player tried to lay it too
    reviewing: Signs  # the same, after a second look at the pictures
    moves: Signs  # of each move in the center, against none
    sighting: Net  # that a card was there when it was read there
    slot: Net  # that a center card is one deck's, against another's or nobody's
    stray: Net  # that a card with no slot is in the center
    dealt: Net  # that one of a seat's piles is its Nertz pile, against another
    shed: Net  # that a card which showed on a Nertz pile has left it
    gap: Net  # that one left it which never showed
    count: Net  # that so many cards are left, against another number

    def as_json(self) -> str:
        spread_out = json.dumps(asdict(self), indent=2)
        return re.sub(r"\[[^]]*]", lambda row: "".join(row[0].split()), spread_out) + "\n"


@cache
def shipped_weights() -> Weights:
    return TypeAdapter(Weights).validate_json((shipped("models") / FILE_NAME).read_bytes())


def weighed(signs: Signs, weights: Signs) -> float:
    return sum(weights[name] * strength for name, strength in signs.items())
