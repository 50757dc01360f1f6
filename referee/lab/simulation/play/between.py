"""Between two hands: the cards sorted by their backs, taken home and shuffled."""

import math
from collections.abc import Sequence

from referee.game.cards import DECK
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.seating import STOCK_HEIGHT_MM
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.play.truth import TrueCenter
from referee.table.geometry import Pose

SWEEP_MM = 260  # of cards that one sweep of a hand takes up


def clear(player: Player) -> Routine:
    """Everyone picks out their own deck, showing odd cards in the center as they do."""
    stage, arm = player.stage, player.seating.arm
    while mine := [
        lying for lying in stage.lying.values() if lying.piece.deck == player.seating.index
    ]:
        yield stage.move(arm, mine[-1].pose)
        for lying in mine:
            if math.dist(lying.pose.point, mine[-1].pose.point) < SWEEP_MM:
                stage.lift(lying.piece)
        if stage.rng.random() < 0.3:
            shown = stage.near(player.seating.pose.moved(0, -150), 40, 1)
            yield stage.move(arm, shown, mine[-1].piece)
            stage.put(mine[-1].piece, shown)
            stage.let_go(arm)
        yield stage.move(arm, arm.rest)


def sort_and_shuffle(center: TrueCenter, players: Sequence[Player]) -> None:
    """As people do it: everyone deals a share of the center out to a heap for each deck."""
    stage, pieces = center.stage, [piece for pile in center.piles for piece in pile.pieces]
    share = math.ceil(len(pieces) / len(players))
    shares = [pieces[share * index : share * (index + 1)] for index in range(len(players))]
    heaps = [stage.near(player.seating.pose.moved(0, -110), 25, 0.4) for player in players]
    stage.run(map(_take_up, players, shares))
    stage.run(_sort(player, mine, heaps) for player, mine in zip(players, shares, strict=True))
    stage.pause(stage.rng.uniform(0.5, 3))
    stage.run(map(_shuffle, players))


def _take_up(player: Player, pieces: list[Piece]) -> Routine:
    stage, arm = player.stage, player.seating.arm
    while lying := [stage.lying[piece] for piece in pieces if piece in stage.lying]:
        yield stage.move(arm, lying[0].pose)
        yield 0.2
        for card in lying:
            if math.dist(card.pose.point, lying[0].pose.point) < SWEEP_MM:
                stage.lift(card.piece)
        yield stage.move(arm, arm.rest, lying[0].piece, face_up=False)
        stage.let_go(arm)


def _sort(player: Player, pieces: list[Piece], heaps: list[Pose]) -> Routine:
    """Each card is flicked toward its heap, and now and then lands face up."""
    stage, arm = player.stage, player.seating.arm
    held = player.seating.pose.moved(arm.aside_mm, 20)
    for piece in pieces:
        yield stage.move(arm, held, seconds=None if piece is pieces[0] else 0.15, height_mm=60)
        target, face_up = stage.near(heaps[piece.deck], 18, 0.5), stage.rng.random() < 0.03
        halfway = Pose((held.x + target.x) / 2, (held.y + target.y) / 2, target.angle)
        yield stage.move(arm, halfway, piece, face_up, 0.2, height_mm=40)
        yield stage.toss(arm, target)
        stage.put(piece, target, face_up)
    yield stage.move(arm, arm.rest)


def _shuffle(player: Player) -> Routine:
    """The deck is gathered, cut in two on the table and riffled, a few times over."""
    stage, seating = player.stage, player.seating
    yield from clear(player)
    seating.hand_over(stock=True)
    halves = [Piece(seating.index, card) for card in DECK[:2]]
    for _ in range(stage.rng.integers(2, 5)):
        for arm, piece in zip((seating.arm, seating.stock_arm), halves, strict=True):
            spot = stage.near(seating.pose.moved(arm.aside_mm + 48 * arm.side, 150, 1.57), 8, 0.1)
            yield stage.move(arm, spot, piece, face_up=False) / 2
            stage.put(piece, spot, face_up=False)
        yield stage.rng.uniform(0.8, 1.5)
        for arm, piece in zip((seating.arm, seating.stock_arm), halves, strict=True):
            stage.lift(piece)
            stage.move(arm, arm.rest, piece, False, height_mm=STOCK_HEIGHT_MM, palm=True)
        yield 0.4
