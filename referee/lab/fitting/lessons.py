"""A simulated hand up to its call: the evidence that the camera gave, and what really happened."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from referee.game.cards import Card
from referee.game.hand import Hand
from referee.lab.evaluation.sets import SeedSet
from referee.lab.evaluation.sources import Source
from referee.lab.evaluation.suites import side_by_side
from referee.lab.fitting.races import Rival, rivals_in
from referee.lab.simulation.play.timeline import Handling, Piece
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.vantage import Watched
from referee.table.geometry import Point
from referee.tracking.evidence import Evidence
from referee.tracking.readings import ON_PILE_MM
from referee.tracking.stays import LYING_S, SAME_PLACE_MM, Stay


@dataclass(frozen=True)
class Lesson:
    evidence: Evidence
    truth: Hand
    rests: dict[Card, list[tuple[float, float, Point]]]  # from when, until when, and where
    # Where the center that was found leaves a pile out, a false card would make up for a true one.
    whole_center: bool
    rivals: Sequence[Rival]  # in all the trial's hands, since races are few

    @classmethod
    def of(cls, trial: Trial, watched: Watched) -> "Lesson":
        evidence, evening = Evidence(watched.vantage.view.table, math.inf), trial.production.evening
        for observation in watched.observations:
            if observation.t <= trial.scored_at_s[0]:
                evidence.add(observation)
        rests: dict[Card, list[tuple[float, float, Point]]] = defaultdict(list)
        on_top: dict[Piece, Handling] = {}

        def end(piece: Piece, t: float) -> None:
            if (change := on_top.pop(piece, None)) and change.lying and change.lying.face_up:
                x, y = watched.vantage.viewed(change.lying.pose.point)
                rests[piece.card].append((change.t, t, (float(x), float(y))))

        for change in (c for c in evening.timeline.changes if c.t <= trial.scored_at_s[0]):
            end(change.piece, change.t)
            for piece, under in list(on_top.items()):
                new, old = change.lying, under.lying
                if new and old and math.dist(new.pose.point, old.pose.point) < ON_PILE_MM:
                    end(piece, change.t)
            on_top[change.piece] = change
        for piece in list(on_top):
            end(piece, math.inf)
        viewed = watched.vantage.viewed
        deeds = (deed for deed in evening.deeds if deed.t <= trial.scored_at_s[0])
        whole = all(evidence.table.in_center(viewed(d.place)) for d in deeds if d.act is Act.PLAY)
        return cls(evidence, evening.hands[0], rests, whole, [*rivals_in(trial, watched)])

    def lay(self, stay: Stay) -> bool:
        """Whether the card that it was read as really lay there, on top."""
        cards = self.evidence.letters.cards(stay.face, 0.5) if stay.face else {}
        return any(
            start - LYING_S <= stay.last_seen
            and stay.first_seen <= end
            and math.dist(place, stay.place) < 2 * SAME_PLACE_MM
            for card in cards
            for start, end, place in self.rests.get(card, ())
        )


def lessons(source: Source, hands: int, jobs: int) -> list[Lesson]:
    """The first hand of each of the fit set's first seeds, less any in which no table was found."""
    seeds = range(SeedSet.FIT.first_seed, SeedSet.FIT.first_seed + hands)
    found = side_by_side(partial(_has_table, source), seeds, jobs)
    trials = map(Trial.of, list(itertools.compress(seeds, found)))
    return [Lesson.of(trial, seen) for trial in trials if (seen := source.watched(trial))]


def _has_table(source: Source, seed: int) -> bool:
    """Finding out leaves its observations in the cache."""
    return source.watched(Trial.of(seed)) is not None
