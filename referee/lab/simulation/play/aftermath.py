"""After the call: the center gathered up, slid out face down in rows, and the table cleared."""

import math
from collections.abc import Iterator

import numpy as np

from referee.lab.simulation import arrangements
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.stage import Routine, Stage
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.play.truth import TrueCenter
from referee.table.geometry import Points, Pose, depth_inside

NARROWEST_STRIP_MM = 17  # so that, with the cards a little askew, 15 show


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
    while rows:
        row = rows.pop(0)
        mine = [pieces.pop() for _ in row]
        yield stage.move(arm, row[0], mine[-1], face_up=False)
        seconds = stage.move(arm, row[-1], mine[-1], face_up=False)
        for piece, pose in zip(mine, row, strict=True):
            yield seconds / len(row)
            stage.put(piece, pose.moved(0, 0, math.pi * stage.rng.integers(2)), face_up=False)
        stage.let_go(arm)
        yield 0.1
        yield stage.move(arm, arm.rest)
    yield from player.seating.slide_out_nertz(player.layout)
    yield stage.move(arm, arm.rest)


def clear(player: Player, stage: Stage) -> Routine:
    """Everyone sorts out their own deck, showing odd cards in the center as they do."""
    arm = player.seating.arm
    while mine := [
        lying for lying in stage.lying.values() if lying.piece.deck == player.seating.index
    ]:
        yield stage.move(arm, mine[-1].pose)
        for lying in mine:
            if math.dist(lying.pose.point, mine[-1].pose.point) < 260:
                stage.lift(lying.piece)
        if stage.rng.random() < 0.3:
            shown = stage.near(player.seating.pose.moved(0, -150), 40, 1)
            yield stage.move(arm, shown, mine[-1].piece)
            stage.put(mine[-1].piece, shown)
            stage.let_go(arm)
        yield stage.move(arm, arm.rest)
