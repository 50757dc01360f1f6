"""A table at which a test moves every hand itself, and the tracker sees it flawlessly."""

from dataclasses import replace

import numpy as np

from referee.game.cards import DECK, Card
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.lab.simulation import ideal
from referee.lab.simulation.play.seating import Seating
from referee.lab.simulation.play.solitaire import Layout
from referee.lab.simulation.play.stage import Stage
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.venue import PLAYERS, Venue
from referee.table.geometry import Pose
from referee.tracking.tracker import Tracker

LEFT, MIDDLE, RIGHT = Pose(-220, 0), Pose(0, 0), Pose(220, 0)


class Script:
    """Fox, Owl, Hare and Lynx. Each step says when its card lands."""

    def __init__(self, nertz_size=3, **rules):
        rng = np.random.default_rng(0)
        self.venue = Venue.random(rng, 4, False, 0, 90)
        self.stage = Stage(rng, self.venue)
        self.rules = HouseRules(nertz_size=nertz_size, **rules)
        self.seats = {PLAYERS[i]: Seating(self.stage, i) for i in range(4)}
        self.layouts, self.steps = {}, []
        for name, seat in self.seats.items():
            deck = [Piece(seat.index, card) for card in reversed(DECK[:39])]
            self.layouts[name] = Layout.dealt(deck, nertz_size)
            seat.deal(self.layouts[name])

    def piece(self, player, card):
        return Piece(self.seats[player].index, Card.parse(card))

    def at(self, t, routine):
        def delayed():
            yield t
            yield from routine

        self.steps.append(delayed())

    def reach(self, player, t, place, brings=None, takes=None, then=None, stay=0.2, arm=None):
        seat, stage = self.seats[player], self.stage
        arm = arm or seat.arm

        def routine():
            stage.move(arm, seat.hover, seconds=0.25)
            yield 0.4
            yield stage.move(arm, place, brings, seconds=0.45)
            if then:
                then()
            yield stay
            yield stage.move(arm, seat.hover, takes, seconds=0.4)
            stage.let_go(arm)

        self.at(t - 0.85, routine())

    def play(self, player, card, t, place=MIDDLE, **how):
        piece = self.piece(player, card)
        self.reach(player, t, place, piece, then=lambda: self.stage.put(piece, place), **how)

    def offer(self, player, card, t, place=MIDDLE):
        piece = self.piece(player, card)
        self.reach(player, t, place, piece, piece, stay=0.4)

    def take(self, player, card, t, place=MIDDLE):
        piece = self.piece(player, card)
        self.reach(player, t, place, takes=piece, then=lambda: self.stage.lift(piece))

    def shed_nertz(self, player, t):
        """The top Nertz card goes to a work pile."""
        seat, layout = self.seats[player], self.layouts[player]

        def routine():
            yield from seat.reach_for(seat.arm, layout.nertz[-1])
            (piece,) = seat.take(layout, layout.nertz, 1)
            yield from seat.bring_back(seat.arm, layout, layout.work[3], piece)
            yield from seat.show_nertz_top(layout, seat.arm)

        self.at(t, routine())

    def observations(self, seconds, start_s=0.0, with_corners=False):
        self.stage.run(self.steps)
        self.stage.timeline.duration_s = seconds
        return list(ideal.observations(self.stage.timeline, 30, start_s, with_corners))

    def judged(self, seconds, call=None, start_s=0.0):
        return self.judge(self.observations(seconds, start_s), call)

    def judge(self, observations, call=None):
        tracker = Tracker(self.venue.table, self.rules)
        tracker.hear(call)
        for observation in observations:
            tracker.see(observation)
        return report(tracker.finish())


def misread(observations, name, **fields):
    def changed(look):
        cards = (
            replace(card, face=None, **fields) if card.name == name else card for card in look.cards
        )
        return replace(look, cards=tuple(cards))

    return [replace(s, patches=tuple(map(changed, s.patches))) for s in observations]


def without_hand(observations, player, unseen):
    """`unseen` takes the time and the fingertips."""

    def in_sight(s):
        return tuple(h for h in s.arms if h.player != player or not unseen(s.t, h.tip))

    return [replace(s, arms=in_sight(s)) for s in observations]


def plays(judged):
    return [(play.player, str(play.card), play.pile) for play in judged.plays]


def fouls(judged):
    return [(foul.player, foul.kind) for foul in judged.fouls]


def centers(judged):
    return [score.count.center for score in judged.scores]


def opened(**rules):
    script = Script(**rules)
    script.play("Fox", "AS", 2)
    return script
