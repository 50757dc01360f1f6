"""What players do with their hands when they have nothing to play."""

import math

from referee.lab.simulation.art.ink import pick
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.solitaire import CenterPile
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.truth import Act

LONGEST_SLIDE_MM = 220


def fidget(player: Player) -> Routine | None:
    piles = [pile for pile in player.center.piles if pile.open and pile.pieces]
    if player.shows(Habit.PUTTING_BACK):
        return _lift_and_put_back(player)
    if player.shows(Habit.TIDYING):
        if piles and not player.center.under_way and player.rng.random() < 0.65:
            return _tidy_center(player, pick(player.rng, piles))
        return _tidy_layout(player)
    if player.shows(Habit.RESTING):
        return _rest(player)
    return None


def _lift_and_put_back(player: Player) -> Routine:
    stage, seating, rng = player.stage, player.seating, player.rng
    if not (tops := player.playable(player.layout.tops_that(lambda _: True))):
        return
    source = pick(rng, tops).source
    yield from seating.reach_for(seating.arm, source[-1])
    if player.center.closing:
        return
    carried = player.pick_up(source, Habit.PUTTING_BACK)
    spot = seating.pose.moved(rng.uniform(-200, 200), rng.uniform(-260, 60))
    yield stage.move(seating.arm, spot, carried.piece, height_mm=rng.uniform(40, 100))
    player.note(Act.TOUCH, spot, carried.habits)
    yield rng.uniform(0.05, 0.5)
    yield from player.put_back(seating.arm, carried)


def _tidy_center(player: Player, pile: CenterPile) -> Routine:
    stage, arm = player.stage, player.seating.arm
    with pile.handled():
        yield stage.move(arm, pile.pose)
        player.note(Act.TOUCH, pile.pose, [Habit.TIDYING])
        yield stage.move(arm, stage.near(pile.pose, 8, 0), seconds=0.2)
        pose, spot = stage.near(pile.pose, 6, 0.1), player.center.free_spot(pile.pose, 100)
        near = spot and math.dist(spot.point, pile.pose.point) < LONGEST_SLIDE_MM
        if spot and near and player.rng.random() < 0.4:
            pile.pose = pose = spot
            for piece in pile.pieces:
                stage.lift(piece)
            yield stage.move(arm, pose, pile.pieces[-1], sliding=True)
            stage.let_go(arm)
            player.note(Act.TOUCH, pose, [Habit.TIDYING])
        for piece in pile.pieces:
            stage.put(piece, stage.near(pose, 1.5, 0.03))
        yield 0.15
    yield player.seating.withdraw(arm)


def _tidy_layout(player: Player) -> Routine:
    """The Nertz pile, which every card that leaves it has nudged."""
    stage, seating = player.stage, player.seating
    if not player.layout.nertz:
        return
    yield stage.move(seating.arm, seating.nertz_pose)
    player.note(Act.TOUCH, seating.nertz_pose, [Habit.TIDYING])
    yield stage.move(seating.arm, stage.near(seating.nertz_pose, 8, 0), seconds=0.25)
    pose = stage.near(seating.nertz_pose, 2, 0.04)
    for piece in player.layout.nertz:
        stage.put(piece, stage.near(pose, 0.5, 0.01), stage.lying[piece].face_up)
    yield 0.15
    yield seating.withdraw(seating.arm)


def _rest(player: Player) -> Routine:
    """The playing arm lies still for seconds. The other may lie there while play goes on."""
    center, stage, seating, rng = player.center, player.stage, player.seating, player.rng
    off_hand = rng.random() < 0.6 and not seating.stock_arm_away
    arm = seating.stock_arm if off_hand else seating.arm
    spot = seating.pose.moved(arm.side * rng.uniform(20, 260), rng.uniform(-130, 170))

    def lie(seconds: float) -> Routine:
        yield seating.hold_stock(player.layout, spot) if off_hand else stage.move(arm, spot)
        player.note(Act.TOUCH, spot, [Habit.RESTING])
        center.resting.append(spot)
        until = stage.now + seconds
        while stage.now < until and not center.closing:
            yield 0.2
        center.resting.remove(spot)
        yield seating.hold_stock(player.layout, arm.rest) if off_hand else seating.withdraw(arm)

    if off_hand:
        stage.start(lie(rng.uniform(6, 25)))
    else:
        yield from lie(rng.uniform(1.5, 5))
