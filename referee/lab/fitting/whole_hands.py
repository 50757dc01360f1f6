"""Each hand of a trial in hindsight, with its truth. Hundreds of these fit in memory."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from referee.game.cards import DECK, Card
from referee.game.events import Play
from referee.game.hand import Hand
from referee.lab.evaluation.sets import SeedSet
from referee.lab.evaluation.sources import Source
from referee.lab.evaluation.suites import side_by_side
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.trials import Trial, seeds_for
from referee.lab.unfilmed.vantage import Watched
from referee.table.geometry import Point
from referee.table.zones import Table
from referee.tracking import center, phases
from referee.tracking.center import Pile
from referee.tracking.disputed import disputed
from referee.tracking.evidence import Evidence
from referee.tracking.findings import Finder
from referee.tracking.search import Search
from referee.tracking.sightings import SQUARELY_MM, Sightings
from referee.tracking.slots import Slot
from referee.tracking.stays import LYING_S
from referee.tracking.weights import Weights

FLAWLESS_SHARE = 0.1  # more hands with no noise, so that a better camera is no surprise
SWEPT_AFTER_S, FIRST_PLAY_SLACK_S = 3.0, 0.5


@dataclass(frozen=True, eq=False)
class WholeHand:
    table: Table
    sightings: Sightings
    first_play: float
    end: float
    piles: Sequence[Pile]
    slots: Sequence[Slot]
    searched: Mapping[Card, float]  # the cards that the search nearly found
    truth: Hand
    showed: NDArray[np.bool_]  # whether each sighting is true
    places: Mapping[str, Point]  # of the Nertz piles
    sheds: Mapping[str, Mapping[Card, float]]  # when each card left them


def whole_hands(source: Source, hands: int, weights: Weights, jobs: int) -> list[WholeHand]:
    """Of the fit set's first seeds."""
    flawless, found = Source(source.cache, flawless=True), []
    for eyes, count in ((source, hands), (flawless, math.ceil(hands * FLAWLESS_SHARE))):
        seeds = seeds_for(count, SeedSet.FIT.first_seed)
        for evening in side_by_side(partial(_of_seed, eyes, weights), seeds, jobs):
            found += evening
    return found


def nertz_places(watched: Watched) -> dict[str, Point]:
    """As they are first dealt."""
    venue, places = watched.vantage.venue, {}
    for name, seat, at in zip(venue.players, venue.seats, venue.places, strict=True):
        x, y = watched.vantage.viewed(seat.moved(at.nertz[0] * at.way, at.nertz[1]).point)
        places[name] = float(x), float(y)
    return places


def _of_seed(source: Source, weights: Weights, seed: int) -> list[WholeHand]:
    watched = source.watched(trial := Trial.of(seed))
    return [*hands_of(trial, watched, weights)] if watched else []


def hands_of(trial: Trial, watched: Watched, weights: Weights) -> Iterator[WholeHand]:
    """Each is cut out at its true times, so that what is learned is only how to count it."""
    evening, table = trial.production.evening, watched.vantage.view.table
    evidence, coming = Evidence(table, math.inf), iter(watched.observations)
    shows = _Shows(trial, watched)

    def see_until(t: float) -> None:
        for observation in coming:
            evidence.add(observation)
            if observation.t > t:
                break
        evidence.file_cards()

    since = -math.inf
    for truth, ending, end in zip(evening.hands, evening.endings, trial.scored_at_s, strict=True):
        if not (plays := truth.events(Play)):
            return
        if since > -math.inf:
            see_until(plays[0].t + FIRST_PLAY_SLACK_S)
            evidence.start_over(since, plays[0].t - FIRST_PLAY_SLACK_S)
        see_until(end)
        beam = center.likeliest(Search((), center.gist), evidence, weights)
        piles = phases.without_false_start(beam[0][1])
        finder = Finder(evidence, truth.rules, weights)
        hand = finder.hindsight(piles, math.inf, evidence.now, afresh=True)
        slots = [slot for slot in finder.slots(beam, piles, math.inf) if not slot.arrival.taken]
        sheds = [d for d in evening.deeds if d.act is Act.SHED and since < d.t <= end]
        places = nertz_places(watched) | {
            deed.player: tuple(watched.vantage.viewed(deed.place).tolist()) for deed in sheds
        }
        yield WholeHand(
            *(table, hand.everything, hand.first_play, hand.end, piles, slots),
            *(disputed(beam, math.inf).glimpsed, truth, shows.which(hand.everything), places),
            {name: {d.card: d.t for d in sheds if d.player == name and d.card} for name in places},
        )
        since = ending.stopped_s + SWEPT_AFTER_S


class _Shows:
    """When each card really was face up: lying somewhere, or in the air anywhere."""

    def __init__(self, trial: Trial, watched: Watched) -> None:
        timeline = trial.production.evening.timeline
        self._spells: dict[Card, list[tuple[complex, ...]]] = defaultdict(list)
        until: dict[Piece, float] = {}
        for change in reversed(timeline.changes):
            if change.lying and change.lying.face_up:
                place = complex(*watched.vantage.viewed(change.lying.pose.point))
                self._add(change.piece, change.t, until.get(change.piece, math.inf), place)
            until[change.piece] = change.t
        for strokes in (*(arm.strokes for arm in timeline.arms), *([f] for f in timeline.flights)):
            ends = [*(stroke.start for stroke in strokes[1:]), *(s.end for s in strokes[-1:])]
            for stroke, end in zip(strokes, ends, strict=True):
                if stroke.piece and stroke.face_up:
                    for piece in (stroke.piece, *stroke.over):
                        self._add(piece, stroke.start, end, math.nan)

    def _add(self, piece: Piece, start: float, end: float, place: complex) -> None:
        self._spells[piece.card].append((start - LYING_S, end + LYING_S, place))

    def which(self, seen: Sightings) -> NDArray[np.bool_]:
        true = np.zeros(len(seen), bool)
        for number, card in enumerate(DECK):
            ours = seen[seen.card == number]
            start, end, place = np.reshape(self._spells[card], (-1, 3)).T
            t = (ours.first + ours.last)[:, None] / 2
            apart = abs(ours.place[:, None] - place) > SQUARELY_MM
            true[seen.card == number] = ((start.real < t) & (t < end.real) & ~apart).any(1)
        return true
