"""The people at a table, one to a seat, moving as its timeline says."""

from dataclasses import dataclass

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.people.figure import Part, parts_of
from referee.lab.simulation.people.person import Sitter
from referee.lab.simulation.people.skeleton import posture
from referee.lab.simulation.play.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Cast:
    timeline: Timeline
    people: tuple[Sitter, ...]

    @classmethod
    def random(cls, rng: Rng, timeline: Timeline) -> "Cast":
        return cls(timeline, tuple(Sitter.random(rng) for _ in timeline.venue.seats))

    def figures(self, t: float) -> list[list[Part]]:
        """Each seat's parts, always in the same order."""
        figures = []
        for index, person in enumerate(self.people):
            arms = [arm for arm in self.timeline.arms if arm.seat == index]
            seat = self.timeline.venue.seats[index]
            figures.append(parts_of(posture(person, seat, arms, t), person.size))
        return figures
