"""A rating for games of several players, by Weng and Lin's method."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
FIRST_RATING = 1000
POINTS_A_UNIT = 20


class Skill(NamedTuple):
    mean: float = MODEL.mu
    doubt: float = MODEL.sigma

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + POINTS_A_UNIT * (self.mean - MODEL.mu))


def after_match(
    skills: Mapping[int, Skill], sides: Sequence[Sequence[int]], places: Sequence[int]
) -> dict[int, Skill]:
    """The new skills of the people on the `sides`. Playing alone changes nothing."""
    teams = [[MODEL.rating(*skills.get(person, Skill())) for person in side] for side in sides]
    rated = MODEL.rate(teams, ranks=[float(place) for place in places]) if sides[1:] else teams
    return {
        person: Skill(rating.mu, rating.sigma)
        for side, team in zip(sides, rated, strict=True)
        for person, rating in zip(side, team, strict=True)
    }
