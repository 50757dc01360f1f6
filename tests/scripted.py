"""A table at which a test moves every arm itself. The tracker gets what a camera would see."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.game.cards import DECK, Card
from referee.game.decisions import Caller, Stop
from referee.game.rules import HouseRules
from referee.lab.simulation import ideal
from referee.lab.simulation.film.flat import Camera
from referee.lab.simulation.play.seating import SeatedPlayer
from referee.lab.simulation.play.solitaire import Solitaire
from referee.lab.simulation.play.stage import Stage
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.props import draw_decks
from referee.lab.simulation.venue import PLAYERS, Venue
from referee.ledger.outcome import outcome
from referee.ledger.report import report
from referee.table.faces import Face
from referee.table.geometry import Pose, depth_inside
from referee.table.observations import Cover, Patch
from referee.tracking.tracker import Tracker
from referee.vision.reel import Reel, packed
from referee.vision.scene.overhead import Overhead

LEFT, MIDDLE, RIGHT = Pose(-220, 0), Pose(0, 0), Pose(220, 0)
DEALT = [card for card in reversed(DECK[:39]) if card.rank > 7]  # few tests play these


class Script:
    """Fox, Owl, Hare and Lynx. Each step says when its card lands."""

    def __init__(self, nertz_size=3, **rules):
        rng = np.random.default_rng(0)
        self.venue = Venue.random(rng, 4, False, 0, 90)
        self.stage = Stage(rng, self.venue)
        self.rules = HouseRules(nertz_size=nertz_size, **rules)
        self.seats = {PLAYERS[i]: SeatedPlayer(self.stage, i) for i in range(4)}
        self.layouts, self.steps = {}, []
        for name, seat in self.seats.items():
            deck = [Piece(seat.index, card) for card in DEALT]
            self.layouts[name] = Solitaire.dealt(deck, nertz_size)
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

    def bring(self, player, piece, t, place, stays, stay=0.2, arm=None, unseen=False):
        """From the waste, where it has just been turned up, unless it comes `unseen`."""
        seat, stage = self.seats[player], self.stage
        arm = arm or seat.arm
        waste = seat.pose.moved(214 if arm is seat.arm else -214, 190)

        def routine():
            if not unseen:
                stage.put(piece, waste)
            yield 0.4
            yield stage.move(arm, waste, seconds=0.25) + 0.1
            stage.lift(piece)
            yield stage.move(arm, place, piece, face_up=not unseen, seconds=0.45)
            if stays:
                stage.put(piece, place)
                stage.let_go(arm)
            yield stay
            yield stage.move(
                arm, seat.hover if stays else waste, None if stays else piece, seconds=0.4
            )
            if not stays:
                stage.put(piece, waste)
                stage.let_go(arm)
                yield stage.move(arm, seat.hover, seconds=0.3)

        self.at(t - 1.2, routine())

    def play(self, player, card, t, place=MIDDLE, **how):
        self.bring(player, self.piece(player, card), t, place, stays=True, **how)

    def offer(self, player, card, t, place=MIDDLE):
        self.bring(player, self.piece(player, card), t, place, stays=False, stay=0.4)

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

    def observations(self, seconds, start_s=0.0):
        self.stage.run(self.steps)
        self.stage.timeline.duration_s = seconds
        return list(ideal.observations(self.stage.timeline, 30, start_s))

    def judged(self, seconds, call=None, start_s=0.0):
        return self.judge(self.observations(seconds, start_s), call)

    def ended(self, observations):
        """The table says that it is stuck, so that the hand is not one that was cut short."""
        hand = self.followed(observations)
        return outcome(hand, [Stop(t=observations[-1].t), Caller(player=None)]).report

    def filmed(self, seconds, fps=30):
        """The pictures for a second look."""
        decks = draw_decks(np.random.default_rng(0), len(self.seats))
        camera, reel = Camera(0, self.stage.timeline, decks), Reel(self.venue.table)
        overhead = Overhead(np.linalg.inv(self.venue.view))
        for t in np.arange(*seconds, 1 / fps):
            reel.add(t, packed(overhead.flattened(camera.picture(t), reel.grid)))
        return reel

    def followed(self, observations, call=None, look=None):
        tracker = Tracker(self.venue.table, self.rules, look=look)
        tracker.hear(call)
        for observation in observations:
            tracker.see(observation)
        return tracker.finish()

    def judge(self, observations, call=None):
        return report(self.followed(observations, call))


def misread(observations, name, *chances):
    """The card is read as each of `chances`, such as ("9S", 0.8). With none, it is never found."""
    true = Face.of(Card.parse(name))
    faces = [(Face.of(Card.parse(card), 0.99999), chance) for card, chance in chances]
    face = Face(sum(f.marks * p for f, p in faces), sum(f.suits * p for f, p in faces))
    same = {}  # a corner stays one object for as long as it looks the same

    def changed(found):
        if found.face is None or found.face.agreement(true) < 25:
            return found
        return same.setdefault(found, replace(found, face=face if chances else None))

    def seen(s):
        patches = (replace(p, cards=tuple(map(changed, p.cards))) for p in s.patches)
        corners = (corner for corner in map(changed, s.corners) if corner.face)
        return replace(s, patches=tuple(patches), corners=tuple(corners))

    return [seen(s) for s in observations]


def hidden(observations, place, start, end=math.inf):
    """As if a head were over the place."""
    outline = place.corners(170, 170)

    def clear(point):
        return depth_inside(outline, point) < 0

    def seen(s):
        cover = s.cover
        mask = np.unpackbits(cover.bits)[: math.prod(cover.shape)].reshape(cover.shape)
        cells = np.rint((outline - cover.origin) / cover.cell_mm).astype(np.int32)
        patches = (
            Patch(p.region, tuple(c for c in p.cards if clear(c.middle)), (*p.hidden, outline))
            for p in s.patches
        )
        return replace(
            s,
            arms=tuple(arm for arm in s.arms if clear(arm.tip)),
            patches=tuple(patches),
            corners=tuple(corner for corner in s.corners if clear(corner.index.point)),
            cover=Cover.of(cv2.fillConvexPoly(mask, cells, (1,)), cover.origin, cover.cell_mm),
        )

    return [seen(s) if start < s.t < end else s for s in observations]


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


def asked(judged):
    return [(question.topic, question.player) for question in judged.questions]


def opened(**rules):
    script = Script(**rules)
    script.play("Fox", "AS", 2)
    return script
