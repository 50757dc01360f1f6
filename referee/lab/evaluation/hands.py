"""Fresh simulated hands, refereed from film or from flawless sightings."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from referee.capture.frames import Still
from referee.game.events import Call
from referee.game.report import report
from referee.game.rules import HouseRules, Ruling
from referee.lab.evaluation.compare import Tallies, compare
from referee.lab.simulation.evening import Evening, play_evening
from referee.lab.simulation.film import Camera
from referee.lab.simulation.props import draw_decks
from referee.lab.simulation.truth import Manners
from referee.lab.simulation.venue import Venue
from referee.pipeline.setup import find_view
from referee.table.sightings import Sighting
from referee.table.zones import Table
from referee.tracking.tracker import Tracker
from referee.vision.enrolment import enrol
from referee.vision.observer import Observer

AFTER_CALL_S = 2.0
RULES = HouseRules(both_hands=Ruling.FOUL)


@dataclass(frozen=True)
class Trial:
    seed: int
    evening: Evening

    @classmethod
    def random(cls, seed: int) -> "Trial":
        """Two to six untidy players, at a round or long table, seen from above or from a stand."""
        rng = np.random.default_rng([seed, 1])
        tilt = rng.uniform(0.3, 0.5) if seed % 3 == 0 else rng.uniform(0, 0.12)
        venue = Venue.random(rng, 2 + seed % 5, seed % 2 == 1, tilt, rng.uniform(80, 95))
        manners = Manners(messy=True, foul_chance=0.03, heard_call=seed % 4 == 0, longest_s=110)
        return cls(seed, play_evening(seed, venue, RULES, manners))

    def filmed(self) -> tuple[Table, Iterable[Sighting]]:
        timeline = self.evening.timeline
        decks = draw_decks(np.random.default_rng([self.seed, 2]), len(timeline.venue.seats))
        camera = Camera(self.seed, timeline, decks, drift=0.1)
        backs = [
            enrol(n, d.enrolment_picture())
            for n, d in zip(timeline.venue.players, decks, strict=True)
        ]
        view = find_view(timeline.venue.table_file(), [Still(0, camera.picture(0))])
        if view is None:
            return timeline.venue.table, ()
        return view.table, (
            seen.sighting for seen in Observer(view, backs).observe(camera.frames())
        )

    def judged(self, table: Table, sightings: Iterable[Sighting]) -> Tallies:
        truth = self.evening.hands[0]
        heard = next((call for call in truth.events(Call) if not call.inferred), None)
        tracker = Tracker(table, truth.rules)
        tracker.hear(heard)
        at_call = tracker.hand
        for sighting in sightings:
            tracker.see(sighting)
            if sighting.t <= self.evening.ends_s[0] + AFTER_CALL_S:
                at_call = tracker.hand
        tallies = compare(report(truth), report(at_call), report(tracker.finish()))
        tallies.misses = [f"hand {self.seed}: {miss}" for miss in tallies.misses]
        return tallies


def judge_hand(seed: int) -> Tallies:
    trial = Trial.random(seed)
    return trial.judged(*trial.filmed())
