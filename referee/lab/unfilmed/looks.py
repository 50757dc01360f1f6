"""When the eyes look at a whole card, or at the place where one was, and what they make of it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.cards import DECK
from referee.lab.unfilmed import faces
from referee.lab.unfilmed.cards import AROUND, ON_FACE, OUTLINE, POINTS
from referee.lab.unfilmed.noise import Choice, Dice, Error, Record
from referee.lab.unfilmed.scene import Moment, Scene
from referee.lab.unfilmed.spells import AGES, Spells
from referee.table.faces import ANY_LETTERING
from referee.table.geometry import Points, depth_inside, pose_of
from referee.table.observations import FoundCard, Patch
from referee.tracking.readings import LOOKED_AT_MM, ON_PILE_MM
from referee.vision.close_looks import MOST_BUSY, TOUCH_MM
from referee.vision.pace import CAREFUL
from referee.vision.scene.changes import grown

NO_LOOK, AS_TOP, AS_COVERED, AS_UNREADABLE, AS_OTHER_SIDE, AS_BARE = range(6)
NEW, STIRRED, SETTLED = range(3)  # since it was last looked at
OPEN_SHARES = (0.45, 0.8, 0.95)
BEYOND_MM = (0, 30)  # a look at the watched zones takes in the nearest work piles
STILL_MM_S = 20
BUSY = 5
BARE_CARDS = 1.4  # the size of a look at a bare place, which leaves out the piles beside it

# By how near people are, how it is held, how much is open, its news, its side, how far it lies
# beyond the watched zones, and its age.
NEXT_LOOK = Choice("look", (BUSY, 3, 3, 3, 2, len(BEYOND_MM) + 1, AGES), 6)
VACATED = Choice("look at a vacated place", (len(BEYOND_MM) + 1, BUSY, AGES), 2)
CARD_READING = Error("card reading", (2, 3, 3))  # by its side, how much is open, and how it is held
PLACE = Error("card place", (3, 3))


@dataclass(frozen=True, eq=False)
class _Whole:
    """The cards that are about half open, or more."""

    numbers: Points
    places: Points
    turns: Points
    situations: Points  # of NEXT_LOOK, by row

    def sight(self, which: Points) -> Points:
        """The situations of CARD_READING."""
        return np.asarray(self.situations[[4, 2, 1]][:, which])

    def groups(self, which: Points) -> tuple[Points, Points]:
        return self.numbers[which] // len(DECK), self.numbers[which]


class _Looks:
    def __init__(self, scene: Scene) -> None:
        self._scene, count = scene, len(DECK) * len(scene.vantage.venue.seats)
        self._spells, self._looked_at = Spells(count), -math.inf
        self._news, self._since = np.zeros(count, int), np.full(count, np.nan)
        self._seen_at = np.full(count, np.nan, complex)  # places where a top card was seen, or NaN
        self._beyond = np.sum([grown(scene.watched, mm) == 0 for mm in BEYOND_MM], 0)
        self._vacancies = Spells(count)

    def _is_due(self, t: float) -> bool:
        due = t - self._looked_at >= CAREFUL.look_every_s
        self._looked_at = t if due else self._looked_at
        return due

    def _whole(self, moment: Moment) -> _Whole:
        cards = moment.cards
        open_ = np.searchsorted(OPEN_SHARES, cards.open[:, ON_FACE].mean(1)) - 1
        beyond = self._beyond.take(moment.grid.cells(cards.places))
        rows = np.flatnonzero(open_ >= 0)
        numbers, places, since = cards.numbers[rows], cards.places[rows], cards.since[rows]
        busy, version = _busy(moment, places, moment.hidden[rows]), 100 * since + open_[rows]
        news = np.where(busy > 1, np.minimum(self._news[numbers], STIRRED), self._news[numbers])
        news[self._since[numbers] != version] = NEW
        self._since[:] = np.nan
        self._news[numbers], self._since[numbers] = news, version
        held = cards.held[rows] * (1 + (cards.speeds[rows] > STILL_MM_S))
        ages = self._spells.ages(numbers, 100 * version + BUSY * news + busy, moment.t)
        situations = np.array(
            [busy, held, open_[rows], news, cards.face_up[rows], beyond[rows], ages], int
        )
        return _Whole(numbers, places, cards.turns[rows], situations)

    def _vacated(self, moment: Moment) -> tuple[Points, list[Points]]:
        """Which of the places where a card was seen are now bare, and their situations."""
        numbers, lying = np.flatnonzero(~np.isnan(self._seen_at)), self._scene.cards
        away = abs(self._seen_at[numbers, None] - lying.places[lying.order])
        numbers = numbers[away.min(1, initial=np.inf) > ON_PILE_MM]
        places = self._seen_at[numbers]
        busy = _busy(moment, places, moment.above(places[:, None] + POINTS) > 0)
        ages = self._vacancies.ages(numbers, busy + places.real, moment.t)
        beyond = self._beyond.take(moment.grid.cells(places))
        return numbers, [beyond, busy, ages]

    def _take(self, at: _Whole, outcomes: Points) -> None:
        self._news[at.numbers[(outcomes != NO_LOOK) & (outcomes != AS_BARE)]] = SETTLED
        lying = at.situations[1] == 0
        for i in np.flatnonzero(((outcomes == AS_TOP) | (outcomes == AS_BARE)) & lying):
            self._seen_at[abs(self._seen_at - at.places[i]) < ON_PILE_MM] = np.nan
            if outcomes[i] == AS_TOP:
                self._seen_at[np.isnan(self._seen_at).argmax()] = at.places[i]


def _busy(moment: Moment, places: Points, hidden: Points) -> Points:
    share = hidden[:, ON_FACE].mean(1)
    touched = abs(places[:, None] - moment.reaches.tips).min(1) < TOUCH_MM
    return np.select(
        [share > MOST_BUSY, touched, share > 0, hidden[:, AROUND].any(1)], [4, 3, 2, 1]
    )


def _outline(place: complex, turn: complex) -> Points:
    corners = place + turn * OUTLINE
    return np.column_stack([corners.real, corners.imag])


class LooksDrawn(_Looks):
    def __init__(self, scene: Scene, dice: Dice, misread: faces.Misreadings) -> None:
        super().__init__(scene)
        self._dice, self._misread = dice, misread

    def at(self, moment: Moment) -> tuple[Patch, ...]:
        if not self._is_due(moment.t):
            return ()
        at, (numbers, situations) = self._whole(moment), self._vacated(moment)
        found = numbers[self._dice.choose(VACATED, situations) > 0]
        patches = [Patch(_outline(place, BARE_CARDS), ()) for place in self._seen_at[found]]
        self._seen_at[found] = np.nan
        outcomes = self._dice.choose(NEXT_LOOK, [*at.situations])
        patches += [self._patch(at, np.array([i]), outcomes[i]) for i in np.flatnonzero(outcomes)]
        self._take(at, outcomes)
        return tuple(patches)

    def _patch(self, at: _Whole, which: Points, outcome: int) -> Patch:
        sight, groups = at.sight(which), at.groups(which)
        _, across, along, turn = self._dice.err(PLACE, sight[1:], groups)[:, 0]
        place, true_turn = at.places[which[0]], at.turns[which[0]]
        corners = _outline(
            place + true_turn * complex(across, along), true_turn * cmath.rect(1, turn)
        )
        if outcome == AS_BARE:
            return Patch(corners, ())
        face_up = bool(sight[0, 0]) != (outcome == AS_OTHER_SIDE)
        columns = self._dice.err(CARD_READING, [[face_up], *sight[1:]], groups)
        face = self._misread.faces(at.numbers[which], columns)[0] if face_up else None
        face = None if outcome == AS_UNREADABLE else face
        card = FoundCard(
            corners, not face_up, None, outcome != AS_COVERED, float(columns[-1, 0]), face
        )
        return Patch(corners, (card.lettered(ANY_LETTERING),))


class LooksRecorded(_Looks):
    def __init__(self, scene: Scene, record: Record) -> None:
        super().__init__(scene)
        self._record = record

    def see(self, moment: Moment, patches: Sequence[Patch]) -> None:
        if not self._is_due(moment.t):
            return
        at, (numbers, situations) = self._whole(moment), self._vacated(moment)
        found = np.array([_is_bare(patches, place) for place in self._seen_at[numbers]], bool)
        self._record.chose(VACATED, situations, found)
        self._seen_at[numbers[found]] = np.nan
        outcomes = np.array([AS_BARE * _is_bare(patches, place) for place in at.places], int)
        cards = sorted((card for patch in patches for card in patch.cards), key=lambda c: c.top)
        rows = {number: row for row, number in enumerate(at.numbers.tolist())}
        for card in cards if rows else ():
            away, numbers = abs(complex(*card.middle) - moment.cards.places), moment.cards.numbers
            fits = faces.chance_of([card.face], numbers)[0] + moment.cards.open[:, ON_FACE].mean(1)
            best = int(np.argmin(away - ON_PILE_MM / 2 * fits))
            if numbers[best] in rows and away[best] < (ON_PILE_MM if card.top else LOOKED_AT_MM):
                outcomes[rows[numbers[best]]] = self._noted(card, at, rows[numbers[best]])
        self._record.chose(NEXT_LOOK, [*at.situations], outcomes)
        self._take(at, outcomes)

    def _noted(self, card: FoundCard, at: _Whole, i: int) -> int:
        if not card.top:
            return AS_COVERED
        sight, groups, pose = at.sight(np.array(i)), at.groups(np.array(i)), pose_of(card.corners)
        offset = (complex(*pose.point) - at.places[i]) / at.turns[i]
        turn = math.remainder(pose.angle - cmath.phase(at.turns[i]), math.pi)
        self._record.erred(PLACE, sight[1:], groups, abs(offset), offset.real, offset.imag, turn)
        if card.face_down == bool(sight[0]):
            return AS_OTHER_SIDE
        if not (card.face or card.face_down):
            return AS_UNREADABLE
        row = faces.described(self._record, card.face, at.numbers[i])
        self._record.erred(CARD_READING, sight, groups, *row, card.confidence)
        return AS_TOP


def _is_bare(patches: Sequence[Patch], place: complex) -> bool:
    point = place.real, place.imag
    return any(
        depth_inside(patch.region, point) > LOOKED_AT_MM
        and patch.sees(point)
        and all(math.dist(card.middle, point) > ON_PILE_MM for card in patch.cards)
        for patch in patches
    )
