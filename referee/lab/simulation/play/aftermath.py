"""After the call: the center gathered up and slid out face down in rows, and the piles fanned."""

import math
from collections.abc import Iterator

import numpy as np

from referee.lab.simulation import arrangements
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.play.habits import Style
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.play.truth import TrueCenter
from referee.table.geometry import Points, Pose, depth_inside

NARROWEST_STRIP_MM = 17  # so that, with the cards a little askew, 15 show
STICKING_CHANCE = 0.01  # that a card stays under the next, as lifelike players slide them out
DAWDLING_S = 6.0  # before a lifelike player gets round to it


def gather(player: Player, center: TrueCenter) -> Routine:
    stage, arm = center.stage, player.seating.arm
    yield stage.rng.uniform(0, 0.5)
    while piles := [
        p for p in center.piles if p.number and any(c in stage.lying for c in p.pieces)
    ]:
        pile = min(piles, key=lambda p: math.dist(p.pose.point, player.seating.pose.point))
        pile.number = 0
        yield stage.move(arm, pile.pose)
        yield 0.15
        for piece in pile.pieces:
            stage.lift(piece)
        yield stage.move(arm, player.seating.hover.moved(0, 170), pile.pieces[-1])
        stage.let_go(arm)


def spread_rows(rng: Rng, center: Points, count: int) -> list[list[Pose]]:
    """Rows and fans that hold `count` cards, as roomy as the center allows."""
    sideways, roomy = rng.random() < 0.4, rng.uniform(24, 38)
    while True:
        rows: list[list[Pose]] = []
        for row in _rows(rng, center, sideways, roomy):
            rows.append(row[: count - sum(map(len, rows))])
            if sum(map(len, rows)) == count:
                return [row for row in rows if row]
        if roomy < NARROWEST_STRIP_MM and not sideways:
            return [row for row in rows if row]  # the rest stay in someone's hand
        sideways, roomy = sideways and roomy > 22, roomy - 3


def _rows(rng: Rng, center: Points, sideways: bool, roomy: float) -> Iterator[list[Pose]]:
    steps, mess = (NARROWEST_STRIP_MM, max(roomy, NARROWEST_STRIP_MM)), rng.uniform(0.2, 0.7)
    (left, top), (right, bottom) = center.min(0), center.max(0)
    for y in np.arange(top + 62, bottom - 50, 116 if sideways else 84):
        x = left + 60 + rng.uniform(0, 30)
        while x < right - 60:
            count = int(rng.integers(3, 20))
            if sideways and rng.random() < 0.3:
                count = min(count, 7)
                start = Pose(x, y + 5, -count * steps[1] / 900)
                row = arrangements.fan(rng, start, count, (steps[0] + 2, steps[1] + 2), 400)
            else:
                row = arrangements.row(rng, Pose(x, y), count, steps, sideways, mess)
            x = row[-1].x + (85 if sideways else 110)
            yield [pose for pose in row if depth_inside(center, pose.point) > 50]


def lay_rows(player: Player, rows: list[list[Pose]], pieces: list[Piece]) -> Routine:
    """`rows` and `pieces` are shared among the players, who each take the next."""
    stage, arm = player.stage, player.seating.arm
    yield from _dawdle(player)
    while rows:
        row = _as_they_slide(player, rows.pop(0))
        mine = [pieces.pop() for _ in row]
        yield stage.move(arm, row[0], mine[-1], face_up=False)
        seconds = stage.move(arm, row[-1], mine[-1], face_up=False)
        for piece, pose in zip(mine, row, strict=True):
            yield seconds / len(row)
            stage.put(piece, pose.moved(0, 0, math.pi * stage.rng.integers(2)), face_up=False)
        stage.let_go(arm)
        yield 0.1
        yield stage.move(arm, arm.rest)
    yield from _fan_nertz_pile(player)
    yield stage.move(arm, arm.rest)


def _fan_nertz_pile(player: Player) -> Routine:
    stage, seating, pile = player.stage, player.seating, player.layout.nertz
    if len(pile) < 2:
        return
    yield from _dawdle(player)
    yield from seating.reach_for(seating.arm, pile[-1])
    step, start = min(stage.rng.uniform(20, 32), 208 / (len(pile) - 1)), seating.places.nertz
    poses = [
        stage.near(seating.spot(*start).moved(0, step * i), 0.5, 0.015) for i in range(len(pile))
    ]
    yield stage.move(seating.arm, poses[-1])
    for piece, pose in zip(pile, _as_they_slide(player, poses), strict=True):
        stage.put(piece, pose.moved(0, 0, math.pi * stage.rng.integers(2)), piece is pile[-1])
    yield 0.2
    yield stage.move(seating.arm, seating.arm.rest)


def _dawdle(player: Player) -> Routine:
    if player.seating.habits.style is Style.LIFELIKE:
        yield DAWDLING_S * player.rng.random() ** 2


def _as_they_slide(player: Player, row: list[Pose]) -> list[Pose]:
    if player.seating.habits.style is not Style.LIFELIKE:
        return row
    stuck = player.rng.random(len(row)) < STICKING_CHANCE
    return [
        player.stage.near(above, 0.7, 0.005) if sticks else pose
        for pose, above, sticks in zip(row, [*row[1:], row[-1]], stuck, strict=True)
    ]
