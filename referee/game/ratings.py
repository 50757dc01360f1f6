"""A rating for games of several players, by Weng and Lin's method."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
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
    """The new skills of the people on two or more `sides`.

    openskill adds up a team's skills, and splits a tie's gain until a lower place earns more. So it
    is given one player for each deck, and orders without ties, whose results are averaged.
    """
    people = [{person: skills.get(person, Skill()) for person in side} for side in sides]
    decks = [_as_one(list(side.values())) for side in people]
    outcomes = [
        MODEL.rate([[MODEL.rating(*deck)] for deck in decks], ranks=ranks)
        for ranks in _untied(decks, places)
    ]
    rated = {}
    for side, deck, results in zip(people, decks, zip(*outcomes, strict=True), strict=True):
        gain = fmean(result.mu for (result,) in results) - deck.mean
        surer = fmean(result.sigma for (result,) in results) / deck.doubt
        for person, (mean, doubt) in side.items():
            # Of two partners, the one who is less well known moves further.
            rated[person] = Skill(mean + gain * (doubt / deck.doubt) ** 2, doubt * surer)
    return rated


def _as_one(partners: Sequence[Skill]) -> Skill:
    return Skill(fmean(p.mean for p in partners), math.sqrt(fmean(p.doubt**2 for p in partners)))


def _untied(decks: Sequence[Skill], places: Sequence[int]) -> Iterator[list[float]]:
    """Ranks in which those who are level take each of their places equally often, both ways round.

    Up to three who are level, these are all the orders. Twelve would have too many.
    """
    order = sorted(range(len(decks)), key=decks.__getitem__)
    ties = [[side for side in order if places[side] == place] for place in sorted(set(places))]
    for turn in range(math.lcm(*map(len, ties))):
        for way in (1, -1) if max(map(len, ties)) > 2 else (1,):
            ranked = [tie[(turn + way * n) % len(tie)] for tie in ties for n in range(len(tie))]
            yield [float(ranked.index(side)) for side in range(len(decks))]
