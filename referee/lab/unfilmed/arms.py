"""Which hands the eyes find, how far off, and to whose seat they trace them."""

import cmath
from collections.abc import Sequence

import numpy as np

from referee.lab.simulation.art.limbs import skin_tone
from referee.lab.unfilmed.bodies import Reaches
from referee.lab.unfilmed.noise import Choice, Dice, Error, Record
from referee.lab.unfilmed.pairing import best_pairs
from referee.lab.unfilmed.scene import Moment, Scene
from referee.lab.unfilmed.spells import AGES, Spells
from referee.table.geometry import Points
from referee.table.observations import FoundArm

LOST, OWN_SEAT, NOBODYS, ANOTHERS = range(4)  # the seat that a hand is traced to
ALONG_HAND_MM = np.array([15, 45, 75, 105])  # from the fingertips back
SPEEDS_MM_S, CROWDS_MM, CROSSINGS_MM = (20, 700), (70, 140), (70, 160)
PAIRED_ARM_MM = 90

# By what it was, how much is hidden, its age, the nearest other forearm and hand, whether it is
# in the center, and its speed.
NEXT_ARM = Choice("arm", (4, 3, AGES, 3, 3, 2, 3), 4)
ARM_STRAYS = Choice("stray arm", (2, 3, 3, 2), 2)
# By how much is hidden, its speed, whether it holds a stock, and the nearest other hand.
ERRORS = [Error(f"arm {what}", (3, 3, 2, 3)) for what in ("along", "across", "turn")]
LOOK = Error("arm look", (3,))
STRAY_ARM = Error("stray arm place", (3,))


class _Arms:
    def __init__(self, scene: Scene) -> None:
        self._scene, bodies = scene, scene.bodies
        self._numbers = np.arange(len(bodies.arms))
        self._states, self._stray = np.zeros((2, len(bodies.arms)), int)
        self._spells, self._moves = Spells(len(bodies.arms)), np.zeros(len(bodies.arms), int)
        self._speeds = np.zeros(len(bodies.arms), int)
        people = (bodies.owners[part] for part in bodies.hand_parts)
        self._skins = np.array([skin_tone(np.random.default_rng(p.seed)) for p in people])
        middles = [pose.moved(0, 100).point for pose in scene.vantage.venue.seats]
        seats = [scene.table.nearest_seat(at).name for at in scene.vantage.viewed(middles)]
        self._seats = [seats[arm.seat] for arm in bodies.arms]

    def _situations(self, moment: Moment) -> tuple[list[Points], list[Points], list[Points]]:
        """Those of NEXT_ARM, ARM_STRAYS and ERRORS."""
        reaches, own = moment.reaches, moment.ranks[self._scene.bodies.hand_parts]
        over = moment.above(reaches.tips[:, None] - reaches.headings[:, None] * ALONG_HAND_MM)
        hidden = ((over > own[:, None] + 2).sum(1) + 1) // 2  # its thumb and its card don't count
        apart = abs(reaches.tips[:, None] - reaches.tips) + np.diag(np.full(len(own), np.inf))
        crowd = np.searchsorted(CROWDS_MM, apart.min(1))
        speed = np.searchsorted(SPEEDS_MM_S, reaches.speeds)
        crossed = np.searchsorted(CROSSINGS_MM, reaches.crossed_mm)
        central = self._scene.center.take(moment.grid.cells(reaches.tips))
        ages = self._spells.ages(self._numbers, self._states, moment.t)
        self._moves += speed != self._speeds
        self._speeds = speed
        return (
            [self._states, hidden, ages, crossed, crowd, central, speed],
            [self._stray, hidden, speed, central],
            [hidden, speed, reaches.palms, crowd],
        )

    @property
    def _groups(self) -> Points:
        """A hand is misplaced alike for as long as it keeps its pace."""
        return np.array([self._numbers, self._moves * len(self._numbers) + self._numbers])


class ArmsDrawn(_Arms):
    def __init__(self, scene: Scene, dice: Dice) -> None:
        super().__init__(scene)
        self._dice, self._others = dice, np.zeros_like(self._numbers)
        self._strays: dict[int, FoundArm] = {}

    def at(self, moment: Moment) -> tuple[FoundArm, ...]:
        (next_, strays, sight), dice, reaches = self._situations(moment), self._dice, moment.reaches
        self._others = np.where(self._states == ANOTHERS, self._others, reaches.crossed_by)
        self._states, self._stray = dice.choose(NEXT_ARM, next_), dice.choose(ARM_STRAYS, strays)
        groups = [*self._groups]
        errors = np.array([dice.err(error, sight, groups)[0] for error in ERRORS]).T
        looks = dice.err(LOOK, sight[:1], groups).T
        self._strays = {i: arm for i, arm in self._strays.items() if self._stray[i]}
        for i in {*np.flatnonzero(self._stray).tolist()} - self._strays.keys():
            _, state, *error = dice.err(STRAY_ARM, [sight[0][i]], [i, i]).tolist()
            self._strays[i] = self._made(reaches, i, state, error, looks[i])
        found = np.flatnonzero(self._states).tolist()
        arms = (
            self._made(reaches, i, self._states[i], errors[i].tolist(), looks[i]) for i in found
        )
        return *arms, *self._strays.values()

    def _made(
        self, reaches: Reaches, i: int, state: int, error: list[float], look: Points
    ) -> FoundArm:
        (along, across, turn), (*light, holding, chance) = error, look.tolist()
        tip = complex(reaches.tips[i] + reaches.headings[i] * complex(along, across))
        heading = complex(reaches.headings[i]) * cmath.rect(1, turn)
        seat = {OWN_SEAT: self._seats[i], ANOTHERS: self._seats[self._others[i]]}.get(state)
        blue, green, red = (self._skins[i] * light).tolist()
        place, way = (tip.real, tip.imag), (heading.real, heading.imag)
        return FoundArm(place, way, seat, holding, (blue, green, red), None, chance)


class ArmsRecorded(_Arms):
    def __init__(self, scene: Scene, record: Record) -> None:
        super().__init__(scene)
        self._record = record

    def see(self, moment: Moment, arms: Sequence[FoundArm]) -> None:
        next_, strays, sight = self._situations(moment)
        record, reaches = self._record, moment.reaches
        tips = np.array([complex(*arm.tip) for arm in arms]).reshape(-1, 1)
        headings = np.array([complex(*arm.heading) for arm in arms]).reshape(-1, 1)
        offsets = (tips - reaches.tips) / reaches.headings
        turns = np.angle(headings / reaches.headings)
        costs = abs(offsets) + PAIRED_ARM_MM / np.pi * abs(turns)
        # An arm that is found pointing the wrong way is still that arm.
        pairs = best_pairs(2 * PAIRED_ARM_MM - np.minimum(costs, 1.5 * PAIRED_ARM_MM))
        states = np.zeros_like(self._states)
        stray = np.zeros_like(self._stray)
        groups = self._groups
        for j, arm in enumerate(arms):
            paired = j in pairs and abs(offsets[j, pairs[j]]) < PAIRED_ARM_MM
            i = pairs[j] if paired else int(abs(offsets[j]).argmin())
            state = {self._seats[i]: OWN_SEAT, None: NOBODYS}.get(arm.player, ANOTHERS)
            errors = (offsets[j, i].real, offsets[j, i].imag, turns[j, i])
            ours = [s[i] for s in sight]
            if paired:
                states[i], tint = state, np.divide(arm.tint or self._skins[i], self._skins[i])
                for error, value in zip(ERRORS, errors, strict=True):
                    record.erred(error, ours, groups[:, i], value)
                record.erred(LOOK, ours[:1], groups[:, i], *tint, arm.holding, arm.chance)
            else:
                stray[i] = 1
                record.erred(STRAY_ARM, ours[:1], [i, i], abs(offsets[j, i]), state, *errors)
        record.chose(NEXT_ARM, next_, states)
        record.chose(ARM_STRAYS, strays, stray)
        self._states, self._stray = states, stray
