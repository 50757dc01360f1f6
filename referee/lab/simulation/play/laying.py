"""Bringing a card to the center. Races arise because a hand takes time to arrive."""

import math
from collections.abc import Generator

from referee.game.cards import KING
from referee.game.events import FoulKind, Play
from referee.game.rules import RACE_WINDOW_S
from referee.lab.simulation.play.habits import Habit, Style
from referee.lab.simulation.play.player import Carried, Player
from referee.lab.simulation.play.solitaire import CenterPile, Move
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.timeline import Arm
from referee.lab.simulation.play.truth import Act
from referee.table.geometry import Pose

APART_MM, TOUCHING_MM, SQUEEZED_MM = 125, 88, 76  # between the middles of two piles
SHORTEST_TOSS_MM = 250
GLANCE_S = 0.04


def play_card(
    player: Player, arm: Arm, move: Move, misplay: bool = False, alone: bool = True
) -> Routine:
    """`alone` is false while the player's other hand is playing too."""
    center, piece = player.center, move.source[-1]
    yield from player.seating.reach_for(arm, piece)
    pile = move.pile or _new_pile(player)
    if pile is None or not pile.open or center.closing:
        return
    if not misplay and not piece.card.follows(pile.top):
        return
    height, cards = len(pile.pieces), [player.pick_up(move.source)]
    center.under_way += 1
    pile.coming.append(piece.card)
    follows = player.playable(player.layout.tops_that(lambda card: card.follows(piece.card)))
    if alone and not misplay and follows and player.shows(Habit.QUICK_RUNS):
        yield from player.seating.reach_for(arm, follows[0].source[-1], holding=piece)
        cards.append(player.pick_up(follows[0].source, Habit.QUICK_RUNS))
        cards[0].habits.add(Habit.QUICK_RUNS)
    yield from _lay_all(player, arm, pile, height, cards, misplay)


def hover(player: Player, move: Move, habit: Habit) -> Routine:
    """Wait beside a pile with the card after next, and pounce if someone lays the one between."""
    assert move.pile
    center, stage, arm, pile = player.center, player.stage, player.seating.arm, move.pile
    yield from player.seating.reach_for(arm, move.source[-1])
    if center.closing:
        return
    carried = player.pick_up(move.source, Habit.HOVERING)
    card = carried.piece.card
    spot = _short_of(pile.pose, arm.pose(stage.now), player.rng.uniform(70, 140))
    yield stage.move(arm, spot, carried.piece, height_mm=player.rng.uniform(50, 110))
    until, reaction_s = stage.now + player.rng.uniform(0.6, 1.8), player.rng.uniform(0.04, 0.2)
    while pile.top and pile.top.rank < card.rank and stage.now < until and not center.closing:
        if pile.open and card.follows(pile.top) and stage.now > pile.laid_at + reaction_s:
            carried.habits.add(habit)
            center.under_way += 1
            pile.coming.append(card)
            yield from _lay_all(player, arm, pile, len(pile.pieces), [carried], misplay=False)
            return
        yield GLANCE_S
    player.note(Act.TOUCH, pile.pose, carried.habits)
    yield from player.put_back(arm, carried)


def _lay_all(
    player: Player, arm: Arm, pile: CenterPile, height: int, cards: list[Carried], misplay: bool
) -> Routine:
    """`height` is the pile's as the player set off."""
    center, stage, first = player.center, player.stage, cards[0].piece.card
    waiting = list(cards)
    arm.spare = cards[1].piece if cards[1:] else None
    while waiting and (yield from _lay(player, arm, pile, height, waiting[0], misplay)):
        height += 1
        waiting.pop(0)
        if waiting:  # the hand bobs up between two cards
            yield player.rng.uniform(0.03, 0.12)
            spot = _short_of(pile.pose, player.seating.hover, 35)
            yield stage.move(arm, spot, seconds=0.1, height_mm=30)
            arm.spare = None
    pile.coming.remove(first)
    for carried in waiting:
        arm.spare = None if carried is waiting[-1] else arm.spare
        yield from player.put_back(arm, carried)
    center.under_way -= 1
    if len(waiting) == len(cards):
        return
    if not waiting:
        yield player.rng.uniform(0.08, 0.3) * player.seating.habits.slowness**2
        finished = cards[-1].piece.card.rank == KING and not misplay
        if finished and not center.closing and player.shows(Habit.TURNING_OVER):
            yield from _retire(player, arm, pile)
        yield player.seating.withdraw(arm, 40)
    if any(carried.source is player.layout.nertz for carried in cards):
        yield from player.turn_nertz_if_due(arm)


def _lay(
    player: Player, arm: Arm, pile: CenterPile, height: int, carried: Carried, misplay: bool
) -> Generator[float, None, bool]:
    """Returns whether the card stayed on the pile."""
    center, stage = player.center, player.stage
    piece, set_off, start = carried.piece, stage.now, arm.pose(stage.now)
    sloppy = player.shows(Habit.SLOPPY)
    far = math.dist(start.point, pile.pose.point) > SHORTEST_TOSS_MM
    tossed = far and not arm.spare and player.shows(Habit.TOSSING)
    target = stage.near(pile.pose, *((11, 0.6) if sloppy or tossed else (5, 0.2)))
    if sloppy or any(pile.touches(other) for other in center.piles):
        carried.habits.add(Habit.SLOPPY)
    if tossed:
        carried.habits.add(Habit.TOSSING)
        release = _short_of(target, start, player.rng.uniform(90, 190))
        yield stage.move(arm, release, piece, height_mm=player.rng.uniform(50, 110))
        yield stage.toss(arm, target)
    else:
        yield stage.move(arm, target, piece)
    if len(pile.pieces) != height or not pile.open:
        yield from _beaten(player, arm, pile, carried, target if tossed else None)
        return False
    foul = (FoulKind.WRONG_CARD if height else FoulKind.NO_ACE) if misplay else None
    play = Play(stage.now, pile.number, piece.card, player.name, set_off=set_off, misplay=foul)
    center.add_play(play, arm)
    pile.pieces.append(piece)
    pile.laid_at = stage.now
    stage.put(piece, target)
    stage.let_go(arm)
    player.note(Act.PLAY, target, carried.habits, piece.card)
    player.parted_with(carried)
    return True


def _beaten(
    player: Player, arm: Arm, pile: CenterPile, carried: Carried, fell_at: Pose | None
) -> Routine:
    """A card that was tossed lies on the winner's until it is fetched."""
    center, stage, piece = player.center, player.stage, carried.piece
    for won in center.plays_since(stage.now - RACE_WINDOW_S):
        if (won.pile, won.card) == (pile.number, piece.card):
            center.lost_race(won, player.name)
    player.note(Act.TOUCH, pile.pose, carried.habits)
    if fell_at is None:
        yield player.rng.uniform(0.2, 0.6)
        return
    stage.put(piece, fell_at)
    with pile.handled():
        yield player.rng.uniform(0.2, 0.6)
        yield from player.seating.reach_for(arm, piece)
        stage.lift(piece)


def _retire(player: Player, arm: Arm, pile: CenterPile) -> Routine:
    """A finished pile is turned over where it lies, or carried off the table."""
    stage = player.stage
    pile.retired = True
    yield player.seating.withdraw(arm, 40)
    yield player.rng.uniform(0.2, 0.6)
    yield stage.move(arm, pile.pose)
    yield 0.3
    player.note(Act.TOUCH, pile.pose, [Habit.TURNING_OVER])
    for piece in pile.pieces:
        stage.put(piece, stage.near(pile.pose, 1, 0.02), face_up=False)
    if player.center.manners.style is not Style.TIDY and player.rng.random() < 0.4:
        for piece in pile.pieces:
            stage.lift(piece)
        yield stage.move(arm, arm.rest.moved(0, 60), pile.pieces[0], face_up=False)
        stage.let_go(arm)


def _new_pile(player: Player) -> CenterPile | None:
    center = player.center
    spacing_mm = TOUCHING_MM if player.shows(Habit.SLOPPY) else APART_MM
    near = player.seating.pose.moved(0, -230)
    if center.manners.style is Style.LIFELIKE:  # where everyone can reach it without climbing
        near = Pose(near.x * 0.35, near.y * 0.35, near.angle)
    spot = center.free_spot(near, spacing_mm)
    if spot is None and center.manners.style is not Style.TIDY:
        spot = center.free_spot(near, TOUCHING_MM) or center.free_spot(near, SQUEEZED_MM)
        center.full = spot is None
    if spot is None:
        return None
    center.piles.append(CenterPile(len(center.piles) + 1, spot))
    return center.piles[-1]


def _short_of(goal: Pose, start: Pose, mm: float) -> Pose:
    share = min(1.0, mm / max(1.0, math.dist(goal.point, start.point)))
    x, y = goal.x + (start.x - goal.x) * share, goal.y + (start.y - goal.y) * share
    return Pose(x, y, start.angle)
