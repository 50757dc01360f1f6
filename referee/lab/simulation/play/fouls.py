"""The ways in which players break the rules."""

from referee.game.events import Play, Removal
from referee.lab.simulation.play.laying import play_card
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.solitaire import CenterPile, Move
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.timeline import Piece
from referee.lab.simulation.play.truth import Act


def play_with_both_hands(player: Player, one: Move, other: Move) -> Routine:
    seating, done = player.seating, []

    def off_hand() -> Routine:
        yield from play_card(player, seating.stock_arm, other, alone=False)
        done.append(True)

    player.stage.start(off_hand())
    yield from play_card(player, seating.arm, one, alone=False)
    while not done:
        yield 0.05
    yield seating.hold_stock(player.layout, seating.stock_arm.rest)


def misbehave(player: Player, pile: CenterPile) -> Routine:
    waste, arm, chance = player.layout.waste, player.seating.arm, player.rng.random()
    top = pile.pieces[-1]
    if chance < 0.25 and top.deck == player.seating.index and len(pile.pieces) > 1:
        yield from _take_off(player, pile, top, counts=True)
    elif waste and not waste[-1].card.follows(top.card) and not waste[-1].card.follows(None):
        piece = waste[-1]
        if any(other.card == piece.card for other in pile.pieces):
            return
        move = Move(waste, 1, pile=pile if chance < 0.8 else None)
        yield from play_card(player, arm, move, misplay=True)
        if 0.6 < chance < 0.8 and pile.pieces[-1] == piece:
            yield from _take_off(player, pile, piece, counts=False)


def _take_off(player: Player, pile: CenterPile, piece: Piece, counts: bool) -> Routine:
    """A card taken off the center; unless it `counts`, it is a misplay being put right."""
    center, seating = player.center, player.seating
    if center.under_way or center.closing or not pile.open:
        return
    center.under_way += 1
    with pile.handled():
        yield from seating.reach_for(seating.arm, piece)
        events = center.events
        if counts:
            events.append(Removal(player.stage.now, pile.number, piece.card, player.name))
        else:
            events.remove([e for e in events if isinstance(e, Play) and e.pile == pile.number][-1])
        player.note(Act.TOUCH, pile.pose, ())
        player.stage.lift(pile.pieces.pop())
        yield from seating.bring_back(seating.arm, player.layout, player.layout.waste, piece)
    center.under_way -= 1
