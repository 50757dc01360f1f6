"""Seconds of simulated play around one pile, for the finish model: races, and what is like them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.capture.frames import Frame, Still
from referee.game.rules import RACE_WINDOW_S, HouseRules
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.film.flat import Camera
from referee.lab.simulation.play.evening import Evening
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.truth import Act, Deed
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.props import Deck
from referee.lab.simulation.trials import MOST_AT_A_ROUND_TABLE, TABLE_SIZES
from referee.lab.simulation.venue import SEAT_MM
from referee.lab.training.mannerisms import come_empty, with_mannerisms
from referee.table.geometry import Image, Point, Points, project, scaling
from referee.vision.reel import Reel, bearings_of, packed
from referee.vision.scene.overhead import Overhead

PAINTED_PX = (1024, 576)  # still finer than the reel, and much quicker than a webcam's picture
CLIP_RATES = (12, 15, 20, 24, 25, 30, 30, 30)
FLAT_SHARE, MANNERED_SHARE, PRINTED_SHARE = 0.15, 0.75, 0.4
FILMED_BEFORE_S, FILMED_AFTER_S = 1.0, 1.3
BROUGHT_TO_MM, NEAR_MISS_MM = 45, 120
NEAR_MISSES = 2  # filmed in each hand, besides its races
OTHER_PILES = 1  # in each stretch that is filmed, since they cost no more painting
PILE_SLIP_MM, SEAT_SLIP_MM = 9, 70  # as the referee places them
EMPTY_SEAT_CHANCE, EMPTY_HANDED_SHARE = 0.1, 0.15


@dataclass(frozen=True)
class Brought:
    t: float
    seat: int
    place: Point
    stayed: bool


@dataclass(frozen=True, eq=False)
class FinishScene:
    times: Points
    pictures: Image  # as rings and spokes
    bearings: Points  # of the seats
    brought: Sequence[Brought]


def finish_scenes(rng: Rng, library: Library) -> Iterator[FinishScene]:
    """Without end, from one hand after another."""
    while True:
        players = pick(rng, TABLE_SIZES)
        script = Script(
            seed=int(rng.integers(2**32, 2**40)),  # beyond every set of trials
            players=players,
            round_table=players <= MOST_AT_A_ROUND_TABLE and rng.random() < 0.3,
            tilt=rng.uniform(0, pick(rng, [0.12, 0.45])),
            fps=pick(rng, CLIP_RATES),
            rules=HouseRules(),
            spread=(False,),
        )
        production = Production.of(script)
        faces = pick(rng, library.printed_decks) if rng.random() < PRINTED_SHARE else None
        yield from _of_hand(rng, production, production.decks(faces))


def _of_hand(rng: Rng, production: Production, decks: list[Deck]) -> Iterator[FinishScene]:
    timeline, brought = production.evening.timeline, [*_brought(production.evening)]
    if rng.random() < MANNERED_SHARE:
        times = ({one.t for one in brought if one.stayed is kind} for kind in (True, False))
        production = replace(production, cast=with_mannerisms(rng, production.cast, *times))
    venue = timeline.venue
    venue = timeline.venue = replace(
        venue, view=scaling(PAINTED_PX[0] / venue.size[0]) @ venue.view, size=PAINTED_PX
    )
    stretches = sorted(_stretches(rng, brought, production.evening.deeds))
    brought = [
        one
        for one in brought
        if one.stayed or rng.random() > EMPTY_HANDED_SHARE or not come_empty(timeline, one.t)
    ]
    reel, overhead = Reel(venue.table, math.inf), Overhead(np.linalg.inv(venue.view))
    fps = production.webcam.fps
    numbers = {n for start, end, _ in stretches for n in range(int(start * fps), int(end * fps))}
    for frame in _filmed(rng, production, decks, np.array(sorted(numbers)) / fps):
        reel.add(frame.t, packed(overhead.flattened(frame.picture, reel.grid)))
    for start, end, place in stretches:
        others = [b.place for b in brought if start < b.t < end and not _at(b.place, place)]
        for pile in (place, *(pick(rng, others) for _ in others[:OTHER_PILES])):
            x, y = project(overhead.to_table, venue.pixels(pile + rng.normal(0, PILE_SLIP_MM, 2)))
            seats = [seat.moved(0, SEAT_MM[1] / 2).point for seat in venue.seats]
            seats += [pick(rng, venue.edge.tolist())] * (rng.random() < EMPTY_SEAT_CHANCE)
            yield FinishScene(
                *reel.around((x, y), start, end),
                bearings_of(seats + rng.normal(0, SEAT_SLIP_MM, (len(seats), 2)), pile),
                [b for b in brought if start - 1 < b.t < end + 1 and _at(b.place, pile)],
            )


def _filmed(rng: Rng, production: Production, decks: list[Deck], times: Points) -> Iterator[Frame]:
    if rng.random() > FLAT_SHARE:
        return production.camera(decks).frames_at(times)
    camera = Camera(production.seed, production.evening.timeline, decks)
    return (Still(t, camera.picture(t)) for t in times.tolist())


def _brought(evening: Evening) -> Iterator[Brought]:
    """A card was beaten if it came down on a pile and was no play."""
    timeline, plays = evening.timeline, [d for d in evening.deeds if d.act is Act.PLAY]
    strokes = (*(stroke for arm in timeline.arms for stroke in arm.strokes), *timeline.flights)
    down = {s.end for s in strokes if s.piece and not (s.palm or s.heights[2])}
    for deed in evening.deeds:
        tried = deed.act is Act.TOUCH and deed.t in down and Habit.TIDYING not in deed.habits
        if deed.act is Act.PLAY or (tried and any(_at(p.place, deed.place) for p in plays)):
            seat = timeline.venue.players.index(deed.player)
            yield Brought(deed.t, seat, deed.place, stayed=not tried)


def _stretches(
    rng: Rng, brought: Sequence[Brought], deeds: Sequence[Deed]
) -> Iterator[tuple[float, float, Point]]:
    """Every race, and some plays at which an arm came twice, or another came near."""

    def company(one: Brought, within_mm: float) -> list[float]:
        near = (d.t for d in deeds if math.dist(d.place, one.place) < within_mm)
        return [t for t in near if abs(t - one.t) < RACE_WINDOW_S]

    crowded = [one for one in brought if one.stayed and company(one, NEAR_MISS_MM)[1:]]
    misses = (pick(rng, crowded) for _ in crowded[:NEAR_MISSES])
    for one in (*(one for one in brought if not one.stayed), *misses):
        start = max(0.0, min(company(one, BROUGHT_TO_MM)) - FILMED_BEFORE_S)
        yield start, one.t + FILMED_AFTER_S, one.place


def _at(one: Point, other: Point) -> bool:
    return math.dist(one, other) < BROUGHT_TO_MM
