"""How much of what showed in a film the referee saw, before any of it is explained."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.game.cards import Card
from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.sources import Source
from referee.lab.simulation.play.layouts import LayoutState
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.production import Production
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.cards import number_of
from referee.lab.unfilmed.eyes import true_vantage
from referee.lab.unfilmed.scene import Scene
from referee.lab.unfilmed.vantage import Watched
from referee.table.faces import ANY_LETTERING, LEAST_CONFIDENCE, Face
from referee.table.geometry import Point
from referee.tracking.stays import Stays

CENTER_FRAMES = 3
LAYOUT_S = 0.3
EARLY_S = 0.2  # a card may be read this long before it is a top, and be hidden from then on
SEEN_WITHIN_MM = 30


@dataclass(eq=False)
class TrueTop:
    """A card, for as long as it is the top of a pile."""

    player: str
    piece: Piece
    pile: str  # center, nertz, work, waste, or hand for a waste that is held
    start: float
    end: float = math.inf
    place: tuple[float, float] = (0.0, 0.0)
    shown: list[float] = field(default_factory=list)


def tops_that_show(trial: Trial, until_s: float) -> list[TrueTop]:
    """Center cards that show a corner for three frames, and layouts' tops that do for 0.3 s."""
    production = trial.production
    tops, fps = [*_center_tops(production), *_layout_tops(production)], production.webcam.fps
    needed = {top: CENTER_FRAMES if top.pile == "center" else LAYOUT_S * fps for top in tops}
    scene = Scene(production, true_vantage(trial))
    for moment in scene.moments(np.arange(int(until_s * fps)) / fps):
        showing = set(moment.cards.numbers[moment.indices_show.any(1)].tolist())
        for top in tops:
            if top.start <= moment.t < top.end and number_of(top.piece) in showing:
                top.shown.append(moment.t)
    return [top for top in tops if len(top.shown) >= needed[top]]


def judge_sight(source: Source, seed: int) -> Tallies:
    """Of the seed's first hand."""
    trial = Trial.of(seed)
    tops = tops_that_show(trial, trial.scored_at_s[0])
    tallies = tally_sight(tops, source.watched(trial))
    tallies.misses = [f"hand {seed}.1: {miss}" for miss in tallies.misses]
    return tallies


def tally_sight(tops: Sequence[TrueTop], watched: Watched | None) -> Tallies:
    """With no table found, nothing was seen."""
    seen, tallies = _seen(tops, watched) if watched else set(), Tallies()
    for top in tops:
        kind = "center_cards" if top.pile == "center" else "layout_tops"
        tallies.counts[kind] += 1
        miss = f"unseen {top.piece.card} on {top.player}'s {top.pile} at {top.shown[1]:.2f} s"
        tallies.check(f"{kind}_seen", top in seen, miss)
    return tallies


def _seen(tops: Sequence[TrueTop], watched: Watched) -> set[TrueTop]:
    table, stays = watched.vantage.view.table, Stays()
    last_s = max((top.end for top in tops), default=0)
    begun = [stay for o in watched.observations if o.t <= last_s for stay in stays.see(o)]

    def is_there(top: TrueTop, place: Point) -> bool:
        if top.pile == "center":
            return math.dist(place, watched.vantage.viewed(top.place)) < SEEN_WITHIN_MM
        return not table.in_center(place) and table.nearest_seat(place).name == top.player

    return {
        top
        for top in tops
        for stay in begun
        if stay.first_seen < top.end and stay.last_seen > top.start - EARLY_S
        if is_there(top, stay.place) and _is_card(stay.face, top.piece.card)
    }


def _is_card(face: Face | None, card: Card) -> bool:
    best, chance = ANY_LETTERING.best(face) if face else (None, 0)
    return best == card and chance >= LEAST_CONFIDENCE


def _center_tops(production: Production) -> Iterator[TrueTop]:
    timeline, end = production.evening.timeline, production.evening.endings[0].stopped_s
    for deed in production.evening.deeds:
        if deed.act is Act.PLAY and deed.card and deed.t <= end:
            piece = Piece(timeline.venue.players.index(deed.player), deed.card)
            moves = (c.t for c in timeline.changes if c.piece == piece and c.t > deed.t)
            yield TrueTop(deed.player, piece, "center", deed.t, next(moves, end + 1), deed.place)


def _layout_tops(production: Production) -> list[TrueTop]:
    """Those of the deal are no change, and those after the call are no part of play."""
    timeline, end = production.evening.timeline, production.evening.endings[0].stopped_s
    tops: list[TrueTop] = []
    showing: dict[str, dict[tuple[str, Card], TrueTop]] = {}
    for state in (state for state in timeline.layouts if state.t < end):
        before, deck = showing.get(state.player, {}), timeline.venue.players.index(state.player)
        showing[state.player] = now = {
            (pile, card): before.get((pile, card))
            or TrueTop(state.player, Piece(deck, card), pile, state.t, end + 1)
            for pile, card in _tops_of(state)
        }
        tops += [top for key, top in now.items() if before and key not in before]
        for key in before.keys() - now.keys():
            before[key].end = state.t
    return tops


def _tops_of(state: LayoutState) -> list[tuple[str, Card]]:
    piles = [("nertz", state.nertz * state.nertz_face_up), *(("work", p) for p in state.work)]
    piles.append(("hand" if state.waste_in_hand else "waste", state.waste))
    return [(name, cards[-1]) for name, cards in piles if cards]
