"""One seat's arms, and the handling of the cards in its own layout."""

import math

import numpy as np

from referee.lab.simulation import venue
from referee.lab.simulation.solitaire import Layout
from referee.lab.simulation.stage import Routine, Stage
from referee.lab.simulation.timeline import Arm, Piece
from referee.table.geometry import Pose

CASCADE_MM = 19


class Seating:
    def __init__(self, stage: Stage, index: int, messy: bool) -> None:
        self._stage, self.index = stage, index
        self.name = stage.timeline.venue.players[index]
        self.pose = stage.timeline.venue.seats[index]
        self.hover = self.pose.moved(20, 215)
        rng = stage.rng
        side = -1 if rng.random() < 0.2 else 1
        self._arms = [self._new_arm(2 * index, side, messy)]
        if messy and rng.random() < 0.15:  # a partner, who takes turns
            self._arms.append(self._new_arm(2 * index + 1, -side, messy))
        self.stock_arm = self._new_arm(2 * index, -side, messy)
        self.stock_arm.rest = self.pose.moved(-60 * side + 40, rng.uniform(270, 330))
        # Most players turn the next Nertz card over themselves; some have the pile face up.
        self._flips = rng.random() < 0.6
        self._nertz_pose = self.pose

    def _new_arm(self, person: int, side: int, messy: bool) -> Arm:
        rng = self._stage.rng
        shoulder = np.array(self.pose.moved(venue.SHOULDER[0] * side, venue.SHOULDER[1]).point)
        bend = side * rng.uniform(0.1, 0.7 if messy else 0.3)
        grip = rng.uniform(-18, 28) if messy else rng.uniform(5, 28)
        arm = Arm(self.index, person, shoulder, bend, grip, self.pose.moved(110 * side, 400))
        self._stage.timeline.arms.append(arm)
        return arm

    @property
    def arm(self) -> Arm:
        """The playing arm; partners change over every few seconds."""
        return self._arms[0]

    def change_partner(self) -> None:
        if len(self._arms) > 1:
            self._stage.move(self.arm, self.arm.rest)
            self._arms.reverse()

    def deal(self, layout: Layout) -> None:
        stage = self._stage
        self._nertz_pose = stage.near(self.pose.moved(*venue.NERTZ_SPOT), 4, 0.05)
        for piece in layout.nertz:
            face_up = not self._flips or piece is layout.nertz[-1]
            stage.put(piece, stage.near(self._nertz_pose, 0.7, 0.012), face_up)
        for index, pile in enumerate(layout.work):
            stage.put(pile[0], self.work_pose(index, 0))
        stage.move(self.stock_arm, self.stock_arm.rest, layout.stock[0], face_up=False)

    def put_stock_away(self) -> None:
        self._stage.move(self.stock_arm, self.stock_arm.rest.moved(0, 160))

    def work_pose(self, pile: int, height: int) -> Pose:
        x, y = venue.WORK_SPOTS[pile]
        return self._stage.near(self.pose.moved(x, y + CASCADE_MM * height), 1.5, 0.025)

    def reach_for(self, arm: Arm, piece: Piece) -> Routine:
        lying = self._stage.lying.get(piece)
        yield self._stage.move(arm, lying.pose if lying else self.hover)
        yield self._stage.rng.uniform(0.08, 0.2)

    def take(self, layout: Layout, source: list[Piece], count: int) -> list[Piece]:
        pieces = source[-count:]
        del source[-count:]
        for piece in pieces:
            self._stage.lift(piece)
        if source is layout.waste:
            self._show_waste(layout)
        return pieces

    def lay(self, layout: Layout, pile: list[Piece], pieces: list[Piece]) -> None:
        for piece in pieces:
            self._stage.put(piece, self._top_pose(layout, pile))
            pile.append(piece)

    def _top_pose(self, layout: Layout, pile: list[Piece]) -> Pose:
        if pile is layout.nertz:
            return self._stage.near(self._nertz_pose, 1, 0.02)
        if pile is layout.waste:
            return self._stage.near(self.pose.moved(*venue.WASTE_SPOT), 2, 0.04)
        return self.work_pose(next(i for i, p in enumerate(layout.work) if p is pile), len(pile))

    def bring_back(self, arm: Arm, layout: Layout, pile: list[Piece], piece: Piece) -> Routine:
        yield self._stage.move(arm, self._top_pose(layout, pile), piece)
        self.lay(layout, pile, [piece])
        self._stage.let_go(arm)
        yield 0.12
        yield self._stage.move(arm, self.hover)

    def show_nertz_top(self, layout: Layout, arm: Arm) -> Routine:
        stage = self._stage
        if layout.nertz and not stage.lying[layout.nertz[-1]].face_up:
            yield from self.reach_for(arm, layout.nertz[-1])
            stage.put(layout.nertz[-1], stage.near(self._nertz_pose, 1.5, 0.03))
            yield 0.1
            yield stage.move(arm, self.hover)

    def turn_stock(self, layout: Layout, stuck: bool) -> Routine:
        stage = self._stage
        if stage.rng.random() < 0.3:
            self.change_partner()
        yield stage.move(self.arm, stage.near(self.pose.moved(*venue.WASTE_SPOT), 8, 0))
        for piece in layout.waste:
            stage.lift(piece)
        layout.turn_stock(stuck)
        self._show_waste(layout)
        yield 0.08
        yield stage.move(self.arm, stage.near(self.hover.moved(60, 90), 15, 0)) * 0.8

    def _show_waste(self, layout: Layout) -> None:
        if layout.waste and layout.waste[-1] not in self._stage.lying:
            self._stage.put(layout.waste[-1], self._top_pose(layout, layout.waste))

    def slide_out_nertz(self, layout: Layout) -> Routine:
        stage = self._stage
        if len(layout.nertz) < 2:
            return
        yield from self.reach_for(self.arm, layout.nertz[-1])
        step = min(stage.rng.uniform(20, 32), 208 / (len(layout.nertz) - 1))
        poses = [
            stage.near(self.pose.moved(*venue.NERTZ_SPOT).moved(0, step * i), 0.5, 0.015)
            for i in range(len(layout.nertz))
        ]
        yield stage.move(self.arm, poses[-1])
        for piece, pose in zip(layout.nertz, poses, strict=True):
            face_up = piece is layout.nertz[-1]
            stage.put(piece, pose.moved(0, 0, math.pi * stage.rng.integers(2)), face_up)
        yield 0.2
        yield stage.move(self.arm, self.arm.rest)
