"""A player who plays Nertz at human speed. Races arise because a hand takes time to arrive."""

import math

from referee.game.cards import DECK, KING
from referee.game.events import Call, FoulKind, Play, Removal
from referee.game.rules import RACE_WINDOW_S
from referee.lab.simulation.art.ink import pick
from referee.lab.simulation.seating import Seating
from referee.lab.simulation.solitaire import CenterPile, Layout, Move
from referee.lab.simulation.stage import Routine
from referee.lab.simulation.timeline import Arm, Piece
from referee.lab.simulation.truth import Center


class Bot:
    def __init__(self, center: Center, seating: Seating) -> None:
        self.center, self.seating, self.name = center, seating, seating.name
        self.stage, self.rng = center.stage, center.stage.rng
        deck = [Piece(seating.index, DECK[i]) for i in self.rng.permutation(len(DECK))]
        self.layout = Layout.dealt(deck, center.rules.pile_size(self.name))
        self._idle_turns = 0
        seating.deal(self.layout)

    def play(self, until_s: float) -> Routine:
        center, arm = self.center, self.seating.arm
        yield self.rng.uniform(1, 2)
        while not center.closing:
            if self.stage.now < center.paused_until:
                yield self.stage.move(arm, arm.rest)
                yield max(0.0, center.paused_until - self.stage.now) + self.rng.uniform(0, 0.4)
            elif self.stage.now > until_s:
                center.closing = True
            elif self._wants_to_call():
                yield from self._call()
            else:
                yield from self._act()
        yield from self._after_the_call()
        yield self.stage.move(arm, arm.rest)

    def _wants_to_call(self) -> bool:
        if self.layout.nertz:  # only a call that the referee is told of can be shown false
            return (
                self.center.manners.heard_call and len(self.layout.nertz) == 1 and self._fouls(0.3)
            )
        return self.rng.random() < 0.75

    def _fouls(self, weight: float = 1.0) -> bool:
        return self.rng.random() < self.center.manners.foul_chance * weight

    def _fidgets(self, chance: float) -> bool:
        return self.center.manners.messy and self.rng.random() < chance

    def _act(self) -> Routine:
        yield self.rng.uniform(0.08, 0.45)
        moves = list(self.layout.center_moves(self.center.piles))
        piles = [pile for pile in self.center.piles if pile.open and pile.pieces]
        if moves and self.rng.random() < 0.9:
            self._idle_turns = 0
            others = [
                m for m in moves if m.source is not moves[0].source and m.pile is not moves[0].pile
            ]
            if others and self._fouls(4):
                yield from self._both_hands(moves[0], others[0])
            else:
                yield from self._to_center(self.seating.arm, moves[0])
        elif move := next(self.layout.work_moves(), None):
            yield from self._to_work(move)
        elif piles and self._fouls(0.25):
            yield from self._misbehave(pick(self.rng, piles))
        elif piles and self._fidgets(0.06):
            yield from self._fidget(pick(self.rng, piles))
        else:
            self._idle_turns += 1
            yield from self.seating.turn_stock(self.layout, stuck=self._idle_turns > 10)

    def _to_work(self, move: Move) -> Routine:
        assert move.work is not None
        arm = self.seating.arm
        yield from self.seating.reach_for(arm, move.source[-1])
        if self.center.closing:
            return
        pieces = self.seating.take(self.layout, move.source, move.count)
        pile = self.layout.work[move.work]
        yield self.stage.move(arm, self.seating.work_pose(move.work, len(pile)), pieces[-1])
        self.seating.lay(self.layout, pile, pieces)
        self.stage.let_go(arm)
        yield self.rng.uniform(0.08, 0.2)
        yield from self.seating.show_nertz_top(self.layout, arm)

    def _to_center(
        self, arm: Arm, move: Move, misplay: bool = False, late: bool = False
    ) -> Routine:
        center, stage, piece = self.center, self.stage, move.source[-1]
        yield from self.seating.reach_for(arm, piece)
        pile = move.pile or self._new_pile()
        if pile is None or not pile.open or (center.closing and not late):
            return
        if not misplay and not piece.card.follows(pile.pieces[-1].card if pile.pieces else None):
            return
        height, set_off = len(pile.pieces), stage.now
        self.seating.take(self.layout, move.source, 1)
        center.under_way += 1
        target = stage.near(pile.pose, 5, 0.2)
        yield stage.move(arm, target, piece)
        if len(pile.pieces) != height or not pile.open:
            yield from self._beaten(arm, pile, piece, move.source)
            center.under_way -= 1
            return
        foul = (FoulKind.WRONG_CARD if height else FoulKind.NO_ACE) if misplay else None
        play = Play(stage.now, pile.number, piece.card, self.name, set_off=set_off, misplay=foul)
        center.add_play(play)
        pile.pieces.append(piece)
        stage.put(piece, target)
        stage.let_go(arm)
        center.under_way -= 1
        yield self.rng.uniform(0.08, 0.3)
        finished = piece.card.rank == KING and not misplay
        if finished and not center.closing and self.rng.random() < 0.7:
            yield from self._retire(arm, pile)
        yield stage.move(arm, stage.near(self.seating.hover, 40, 0))
        if move.source is self.layout.nertz:
            yield from self.seating.show_nertz_top(self.layout, arm)

    def _both_hands(self, one: Move, other: Move) -> Routine:
        done: list[bool] = []

        def off_hand() -> Routine:
            arm = self.seating.stock_arm
            yield from self._to_center(arm, other)
            yield self.stage.move(arm, arm.rest)
            done.append(True)

        self.stage.start(off_hand())
        yield from self._to_center(self.seating.arm, one)
        while not done:
            yield 0.05

    def _new_pile(self) -> CenterPile | None:
        spacing = 92 if self.center.manners.messy else 125
        spot = self.center.free_spot(self.seating.pose.moved(0, -230), spacing)
        if spot is None:
            return None
        self.center.piles.append(CenterPile(len(self.center.piles) + 1, spot))
        return self.center.piles[-1]

    def _beaten(self, arm: Arm, pile: CenterPile, piece: Piece, source: list[Piece]) -> Routine:
        for won in self.center.plays_since(self.stage.now - RACE_WINDOW_S):
            if (won.pile, won.card) == (pile.number, piece.card):
                self.center.lost_race(won, self.name)
        yield self.rng.uniform(0.2, 0.6)
        yield from self.seating.bring_back(arm, self.layout, source, piece)

    def _retire(self, arm: Arm, pile: CenterPile) -> Routine:
        """A finished pile is turned over where it lies, or carried off the table."""
        pile.open = False
        yield self.stage.move(arm, self.stage.near(self.seating.hover, 40, 0))
        yield self.rng.uniform(0.2, 0.6)
        yield self.stage.move(arm, pile.pose)
        yield 0.3
        for piece in pile.pieces:
            self.stage.put(piece, self.stage.near(pile.pose, 1, 0.02), face_up=False)
        if self._fidgets(0.5):
            for piece in pile.pieces:
                self.stage.lift(piece)
            yield self.stage.move(arm, arm.rest.moved(0, 200), pile.pieces[0], face_up=False)
            self.stage.let_go(arm)

    def _fidget(self, pile: CenterPile) -> Routine:
        stage, arm, chance = self.stage, self.seating.arm, self.rng.random()
        spot = self.center.free_spot(pile.pose, 100)
        if chance < 0.25 and self.layout.waste:  # a card carried across a pile, and not played
            piece = self.layout.waste[-1]
            yield from self.seating.reach_for(arm, piece)
            self.seating.take(self.layout, self.layout.waste, 1)
            if spot:
                yield stage.move(arm, spot, piece)
            yield from self.seating.bring_back(arm, self.layout, self.layout.waste, piece)
            return
        if chance < 0.5 and spot:  # an arm resting on the table
            yield stage.move(arm, spot)
            yield self.rng.uniform(1, 3)
        elif not self.center.under_way:  # a pile squared up, or slid
            pile.open = False
            yield stage.move(arm, pile.pose)
            yield 0.2
            pose = stage.near(pile.pose, 6, 0.1)
            if chance > 0.8 and spot and math.dist(spot.point, pile.pose.point) < 220:
                pile.pose = pose = spot
                for piece in pile.pieces:
                    stage.lift(piece)
                yield stage.move(arm, pose, pile.pieces[-1])
                stage.let_go(arm)
            for piece in pile.pieces:
                stage.put(piece, stage.near(pose, 1.5, 0.03))
            yield 0.15
            pile.open = True
        yield stage.move(arm, self.seating.hover)

    def _misbehave(self, pile: CenterPile) -> Routine:
        waste, arm, chance = self.layout.waste, self.seating.arm, self.rng.random()
        top = pile.pieces[-1]
        if chance < 0.25 and top.deck == self.seating.index and len(pile.pieces) > 1:
            yield from self._take_off(pile, top, counts=True)
        elif waste and not waste[-1].card.follows(top.card) and not waste[-1].card.follows(None):
            piece = waste[-1]
            if any(other.card == piece.card for other in pile.pieces):
                return
            yield from self._to_center(
                arm, Move(waste, 1, pile=pile if chance < 0.8 else None), True
            )
            if 0.6 < chance < 0.8 and pile.pieces[-1] == piece:
                yield from self._take_off(pile, piece, counts=False)

    def _take_off(self, pile: CenterPile, piece: Piece, counts: bool) -> Routine:
        """A card taken off the center; unless it `counts`, it is a misplay being put right."""
        if self.center.under_way or self.center.closing or not pile.open:
            return
        pile.open = False
        self.center.under_way += 1
        yield from self.seating.reach_for(self.seating.arm, piece)
        events = self.center.events
        if counts:
            events.append(Removal(self.stage.now, pile.number, piece.card, self.name))
        else:
            events.remove([e for e in events if isinstance(e, Play) and e.pile == pile.number][-1])
        self.stage.lift(pile.pieces.pop())
        yield from self.seating.bring_back(self.seating.arm, self.layout, self.layout.waste, piece)
        self.center.under_way -= 1
        pile.open = True

    def _call(self) -> Routine:
        center = self.center
        yield self.rng.uniform(0, 0.3)
        if center.closing:
            return
        center.closing = True
        while center.under_way:
            yield 0.05
        center.call = Call(self.stage.now, self.name, inferred=not center.manners.heard_call)

    def _after_the_call(self) -> Routine:
        center = self.center
        if center.call and center.manners.heard_call and self._fouls(8):
            moves = self.layout.center_moves(center.piles)
            if move := next((m for m in moves if m.source is not self.layout.nertz), None):
                yield from self._to_center(self.seating.arm, move, late=True)
