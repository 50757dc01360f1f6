"""Which indices the eyes read, how well and for how long, and what else they take for one."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from referee.game.cards import DECK
from referee.lab.simulation.art.ink import pick
from referee.lab.unfilmed import faces
from referee.lab.unfilmed.cards import BY_INDICES, INDICES, ON_FACE, TO_INDEX
from referee.lab.unfilmed.noise import Choice, Dice, Error, Record
from referee.lab.unfilmed.scene import Moment, Scene
from referee.lab.unfilmed.spells import AGES, Spells
from referee.table.geometry import CARD_LENGTH_MM, Points, Pose
from referee.table.observations import FoundCorner
from referee.vision.scanner import CLEAR_INDEX

NO_CORNER, SAME_CORNER, NEW_CORNER = range(3)  # what an index has, against the frame before
BLURS_MM = (0.01, 3, 9)
SIGHTS, MOTIONS = 4, len(BLURS_MM) + 2
PAIRED_INDEX_MM, PAIRED_TURN = 12, 0.5

# By how the index was read before, and then as CORNER_READING is, and its age.
NEXT_CORNER = Choice("corner", (3, SIGHTS, MOTIONS, 3, 2, AGES), 3)
# What is taken for an index near it: nothing, the same as some time before, or something new.
# By whether anything was before, and then as NEXT_CORNER is.
CORNER_STRAYS = Choice("stray corner", (2, SIGHTS, MOTIONS, 3, 2, AGES), 3)
# By how much people hide, its blur, how much other cards hide, and whether any lie on that end.
CORNER_READING = Error("corner reading", (SIGHTS, MOTIONS, 3, 2))
SLIPS = [Error(f"corner {way}", (SIGHTS, MOTIONS)) for way in ("across", "along")]
STRAY_CORNER = Error("stray corner reading", (SIGHTS, MOTIONS, 3))


@dataclass(frozen=True, eq=False)
class _Indices:
    """Both of each face that shows at all. Each one's number is twice its card's, and its end."""

    numbers: Points
    places: Points
    turns: Points
    sight: Points  # the situations of CORNER_READING, by row
    ages: Points

    def groups(self, which: Points) -> tuple[Points, Points]:
        return self.numbers[which] // (2 * len(DECK)), self.numbers[which] // 2


class _Stray(NamedTuple):
    corner: FoundCorner
    until: float
    near: int  # an index's number
    since: float  # when that card came there; the stray goes with it


class _Corners:
    def __init__(self, scene: Scene) -> None:
        self._scene, count = scene, 2 * len(DECK) * len(scene.vantage.venue.seats)
        self._spells = Spells(count)
        self._since = np.full(count, np.nan)
        self._states = np.zeros(count, int)  # 0 unread, 1 read but not clearly, 2 read
        self._corners = np.full(count, None)
        self._strayed = np.zeros(count, bool)
        self._earlier: dict[int, list[FoundCorner]] = {}  # the strays near each, where it now lies

    def _indices(self, moment: Moment) -> _Indices:
        cards, t = moment.cards, moment.t
        open_ = cards.open[:, INDICES].reshape(-1, 2, 6)
        rows, ends = np.nonzero(cards.face_up[:, None].repeat(2, 1))
        numbers, turns = 2 * cards.numbers[rows] + ends, cards.turns[rows] * (1 - 2 * ends)
        places, since = cards.places[rows] + turns * TO_INDEX, cards.since[rows]
        moved = numbers[self._since[numbers] != since]
        self._states[moved], self._corners[moved] = 0, None
        self._strayed[moved] = False
        self._since[:] = np.nan
        self._since[numbers] = since
        hidden = moment.hidden[:, INDICES].reshape(-1, 2, 6)[rows, ends].sum(1)
        crowded = moment.hidden[:, BY_INDICES].reshape(-1, 2, 4)[rows, ends].any(1)
        shown = np.where(hidden, hidden <= 3, 3 - crowded)
        blur = np.searchsorted(BLURS_MM, cards.speeds * self._scene.production.webcam.shutter_s)
        halves = cards.open[:, ON_FACE][:, [range(6), range(9, 15)]]
        under = np.searchsorted((0, 3), 6 - open_[rows, ends].sum(1))
        sight = [shown, (cards.held + blur)[rows], under, ~halves[rows, ends].all(1)]
        spell = 100 * since + 3 * np.minimum(shown, 2) + self._states[numbers]
        ages = self._spells.ages(numbers, spell, t)
        return _Indices(numbers, places, turns, np.array(sight, int), ages)

    def _situations(self, at: _Indices) -> list[Points]:
        return [self._states[at.numbers], *at.sight, at.ages]

    def _remember(self, number: int, stray: FoundCorner) -> None:
        self._earlier[number] = [*self._strays_near(number), stray]
        self._strayed[number] = True

    def _strays_near(self, number: int) -> list[FoundCorner]:
        return self._earlier[number] if self._strayed[number] else []

    def _take(self, at: _Indices, outcomes: Points, read: Sequence[FoundCorner]) -> None:
        lost, new = at.numbers[outcomes == NO_CORNER], at.numbers[outcomes == NEW_CORNER]
        self._states[lost], self._corners[lost] = 0, None
        for number, corner in zip(new.tolist(), read, strict=True):
            unsettled = not self._states[number] and corner.face.clarity < CLEAR_INDEX
            self._states[number], self._corners[number] = 2 - unsettled, corner


class CornersDrawn(_Corners):
    def __init__(self, scene: Scene, dice: Dice, misread: faces.Misreadings) -> None:
        super().__init__(scene)
        self._dice, self._misread = dice, misread
        self._strays: list[_Stray] = []

    def at(self, moment: Moment) -> tuple[FoundCorner, ...]:
        at, dice, t = self._indices(moment), self._dice, moment.t
        situations = self._situations(at)
        outcomes = dice.choose(NEXT_CORNER, situations)
        new, read = np.flatnonzero(outcomes == NEW_CORNER), []
        if len(new):
            sight, groups = at.sight[:, new], at.groups(new)
            across, along = (dice.err(way, sight[:2], groups)[0] for way in SLIPS)
            columns = dice.err(CORNER_READING, sight, groups)
            read = self._made(at, new, t, across + 1j * along, columns)
        self._take(at, outcomes, read)
        self._strays = [s for s in self._strays if t <= s.until and self._since[s.near] == s.since]
        strays = dice.choose(CORNER_STRAYS, [self._strayed[at.numbers], *situations[1:]])
        for i in np.flatnonzero(strays).tolist():
            self._add_stray(at, np.array([i]), t, again=strays[i] == SAME_CORNER)
        return *filter(None, self._corners[at.numbers]), *(stray.corner for stray in self._strays)

    def _add_stray(self, at: _Indices, which: Points, t: float, again: bool) -> None:
        columns = self._dice.err(STRAY_CORNER, at.sight[:3, which], at.groups(which))
        number = at.numbers[which[0]]
        across, along, life_s = columns[-3:]
        if again and (earlier := self._strays_near(number)):
            stray = replace(pick(self._dice.rng, earlier), t=t)
            self._strays = [other for other in self._strays if other.corner.index != stray.index]
        else:
            (stray,) = self._made(at, which, t, across + 1j * along, columns[:-3], stray=True)
            self._remember(number, stray)
        self._strays.append(_Stray(stray, t + life_s[0], number, self._since[number]))

    def _made(
        self,
        at: _Indices,
        which: Points,
        t: float,
        offsets: Points,
        columns: Points,
        stray: bool = False,
    ) -> list[FoundCorner]:
        turn, size, chance, covered = columns[faces.FACE_COLUMNS :]
        turns, read = at.turns[which], self._misread.faces(at.numbers[which] // 2, columns, stray)
        places = (at.places[which] + offsets * turns).tolist()
        angles, sizes = (np.angle(turns) + turn).tolist(), (abs(turns) * size).tolist()
        rest = zip(sizes, read, chance.tolist(), covered.tolist(), strict=True)
        return [
            FoundCorner(t, Pose(place.real, place.imag, angle), *others)
            for place, angle, others in zip(places, angles, rest, strict=True)
        ]


class CornersRecorded(_Corners):
    def __init__(self, scene: Scene, record: Record, last_seen: dict[FoundCorner, float]) -> None:
        super().__init__(scene)
        self._record, self._last_seen = record, last_seen

    def see(self, moment: Moment, corners: Sequence[FoundCorner]) -> None:
        at, record = self._indices(moment), self._record
        situations, present = self._situations(at), set(corners)
        outcomes = np.array([SAME_CORNER * (c in present) for c in self._corners[at.numbers]], int)
        strays, strayed, read = np.zeros_like(outcomes), self._strayed[at.numbers], {}
        for corner in (c for c in corners if c.t == moment.t and len(at.numbers)):
            offsets = (complex(*corner.index.point) - at.places) / at.turns
            turns = np.angle(cmath.rect(1, corner.index.angle) / at.turns)
            fits = (abs(offsets) < PAIRED_INDEX_MM) & (abs(turns) < PAIRED_TURN)
            fits &= outcomes == NO_CORNER
            named = faces.chance_of([corner.face], at.numbers // 2)[0]
            # A buried index may lie just where a stray is, or where another card's index shows.
            fits &= (at.sight[2] < 2) | (named > 0.5)
            i = int(np.argmin(abs(offsets) - PAIRED_INDEX_MM * 2 * fits - CARD_LENGTH_MM * named))
            sight, groups = at.sight[:, i], at.groups(np.array(i))
            row = faces.described(record, corner.face, at.numbers[i] // 2, stray=not fits[i])
            row += [turns[i], corner.size / abs(at.turns[i]), corner.chance, corner.covered]
            if fits[i]:
                outcomes[i], read[i] = NEW_CORNER, corner
                record.erred(CORNER_READING, sight, groups, *row)
                for way, slip in zip(SLIPS, (offsets[i].real, offsets[i].imag), strict=True):
                    record.erred(way, sight[:2], groups, slip)
            else:
                places = (earlier.index.point for earlier in self._strays_near(at.numbers[i]))
                again = any(
                    math.dist(place, corner.index.point) < PAIRED_INDEX_MM for place in places
                )
                strays[i] = SAME_CORNER if again else NEW_CORNER
                life_s = self._last_seen[corner] - moment.t
                self._remember(at.numbers[i], corner)
                record.erred(
                    STRAY_CORNER, sight[:3], groups, *row, offsets[i].real, offsets[i].imag, life_s
                )
        record.chose(NEXT_CORNER, situations, outcomes)
        record.chose(CORNER_STRAYS, [strayed, *situations[1:]], strays)
        self._take(at, outcomes, [read[i] for i in sorted(read)])
