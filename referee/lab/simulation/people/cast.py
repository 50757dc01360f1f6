"""The people at a table, moving as its timeline says."""

from dataclasses import dataclass
from functools import cached_property

from numpy.typing import ArrayLike

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.people.figure import Part, parts_of
from referee.lab.simulation.people.motion import Motion
from referee.lab.simulation.people.person import Sitter
from referee.lab.simulation.people.skeleton import posture
from referee.lab.simulation.play.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Cast:
    timeline: Timeline
    people: tuple[Sitter, ...]  # seat by seat, with two where there are partners

    @classmethod
    def random(cls, rng: Rng, timeline: Timeline) -> "Cast":
        return cls(timeline, tuple(Sitter.random(rng) for _ in {a.person for a in timeline.arms}))

    @cached_property
    def arms(self) -> list[list[Motion]]:
        """Each person's."""
        arms = self.timeline.arms
        people = sorted({arm.person for arm in arms})
        return [[Motion(arm) for arm in arms if arm.person == person] for person in people]

    def figures(self, t: ArrayLike) -> list[list[Part]]:
        """Each person's parts, always in the same order, at one time or at many."""
        seats = self.timeline.venue.seats
        return [
            parts_of(posture(person, seats[arms[0].arm.seat], arms, t), person.size)
            for person, arms in zip(self.people, self.arms, strict=True)
        ]
