"""Photos of simulated spreads, with unseen backs, counted as `referee count` does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.capture.frames import Still
from referee.game.events import Spread
from referee.game.rules import HouseRules
from referee.game.scoring import Score
from referee.lab.evaluation.compare import Tallies
from referee.lab.simulation import optics
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.film.flat import Camera
from referee.lab.simulation.play.evening import play_evening
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.props import Deck, draw_decks
from referee.lab.simulation.venue import Venue
from referee.ledger.report import report
from referee.pipeline.setup import find_view
from referee.table.geometry import Image
from referee.tracking.count import count_survey
from referee.vision.backs.designs import Back, alike, is_seamless
from referee.vision.backs.enrolment import enrol
from referee.vision.observer import survey_photo


def distinct_decks(rng: Rng, players: Sequence[str]) -> tuple[list[Deck], list[Back]]:
    """Backs that enrolment finds too alike are changed, as players would."""
    while True:
        decks = draw_decks(rng, len(players))
        backs = [enrol(n, d.enrolment_picture()) for n, d in zip(players, decks, strict=True)]
        if not alike(backs):
            return decks, backs


@dataclass(frozen=True)
class SpreadPhoto:
    picture: Image
    venue: Venue
    backs: list[Back]
    truth: tuple[Score, ...]

    @classmethod
    def random(cls, seed: int) -> "SpreadPhoto":
        """Two to eight decks."""
        rng = np.random.default_rng([seed, 3])
        players = (2, 3, 4, 4, 5, 6, 3, 8, 4, 5)[seed % 10]
        tilt = rng.uniform(0.2, 0.5) if seed % 3 == 0 else rng.uniform(0, 0.12)
        venue = Venue.random(rng, players, rng.random() < 0.5, tilt, rng.uniform(85, 120))
        evening = play_evening(seed, venue, HouseRules(), Manners(longest_s=60))
        decks, backs = distinct_decks(rng, venue.players)
        picture = Camera(seed, evening.timeline, decks).picture(evening.timeline.duration_s)
        picture = optics.compressed(optics.lit(rng, picture, 0.3), 88)
        return cls(picture, venue, backs, report(evening.hands[0]).scores)

    def counted(self) -> Spread:
        still = Still(0, self.picture)
        view = find_view(self.venue.table_file(), [still])
        if view is None:
            return Spread(0, ())
        return count_survey(0, survey_photo(still, view, self.backs), view.table)


def judge_spread(seed: int) -> Tallies:
    photo = SpreadPhoto.random(seed)
    spread = photo.counted()
    pairs = [
        (score.count, tally) for score, tally in zip(photo.truth, spread.tallies, strict=False)
    ]
    wrong = [(a, b) for a, b in pairs if (a.center, a.nertz_left) != (b.center, b.nertz_left)]
    tallies = Tallies(
        Counter(
            tables=1,
            scores=len(photo.truth),
            cards=sum(score.count.center + score.count.nertz_left for score in photo.truth),
            cards_off=sum(
                abs(a.center - b.center) + abs(a.nertz_left - b.nertz_left) for a, b in pairs
            ),
            unsure=sum(bool(b.center_doubt or b.nertz_doubt) for _, b in pairs),
            tables_wrong_but_sure=int(any(not (b.center_doubt or b.nertz_doubt) for _, b in wrong)),
        )
    )
    misses = [f"{b} for {a.center}/{a.nertz_left}" for a, b in wrong]
    tallies.check("tables_exact", bool(pairs) and not wrong, f"spread {seed}: {'; '.join(misses)}")
    if not any(map(is_seamless, photo.backs)):
        tallies.counts.update(unwarned_tables=1, unwarned_exact=tallies.counts["tables_exact"])
    return tallies
