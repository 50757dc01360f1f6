"""What a player chooses to do next, from the deal to the call."""

from referee.game.events import Call
from referee.lab.simulation.art.ink import pick
from referee.lab.simulation.play import fouls, laying
from referee.lab.simulation.play.fidgets import fidget
from referee.lab.simulation.play.habits import Habit, Style
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.solitaire import Move
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.truth import Act

STUCK_AFTER_TURNS = 10
STUCK_AFTER_PASSES = 0.5  # by all, in vain. Then lifelike players move their top cards


class Bot:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._idle_turns = 0

    def play(self, until_s: float) -> Routine:
        player = self._player
        center, stage, seating = player.center, player.stage, player.seating
        yield player.rng.uniform(1, 2)
        while not center.closing:
            if stage.now < center.paused_until:
                yield stage.move(seating.arm, seating.arm.rest)
                yield max(0.0, center.paused_until - stage.now) + player.rng.uniform(0, 0.4)
            elif stage.now > until_s or self._all_stuck_for(center.manners.patience):
                center.closing = True
            elif not player.layout.nertz and self._feels_like_calling():
                yield from self._call()
            else:
                yield player.rng.uniform(0.08, 0.45) * seating.habits.slowness**2
                yield from self._muse()
                yield from player.turn_nertz_if_due(seating.arm)
                yield from self._choice()
        yield stage.move(seating.arm, seating.arm.rest)

    def _muse(self) -> Routine:
        player, center = self._player, self._player.center
        if center.manners.musing_s:
            until_s = player.stage.now + player.rng.exponential(center.manners.musing_s)
            while player.stage.now < until_s and not center.closing:
                yield 0.1

    def _all_stuck_for(self, passes: float) -> bool:
        return min(self._player.center.idle_passes.values()) > passes

    def _feels_like_calling(self) -> bool:
        player = self._player
        return player.stage.now >= player.calls_at and player.rng.random() < 0.75

    def _choice(self) -> Routine:
        player = self._player
        moves = player.playable(player.layout.center_moves(player.center.piles))
        moves = [move for move in moves if move.pile or not player.center.full]
        piles = [pile for pile in player.center.piles if pile.open and pile.pieces]
        if moves and player.rng.random() < 0.9:
            self._idle_turns = 0
            first = moves[0]
            player.seating.hand_over(stock=first.source is player.layout.waste)
            others = [m for m in moves if m.source is not first.source and m.pile is not first.pile]
            if others and player.fouls(4) and not player.seating.stock_arm_away:
                return fouls.play_with_both_hands(player, first, others[0])
            return laying.play_card(player, player.seating.arm, first)
        waits = player.playable(player.layout.waiting_moves(piles))
        expected = [move for move in waits if player.center.expects(move)]
        if expected and player.shows(Habit.QUICK_RUNS):
            return laying.hover(player, expected[0], Habit.QUICK_RUNS)
        for move in player.playable(player.layout.work_moves()):
            if move.count == 1 or player.shows(Habit.MOVING_RUNS):
                return self._to_work(move)
        if waits and player.shows(Habit.HOVERING):
            return laying.hover(player, pick(player.rng, waits), Habit.HOVERING)
        if piles and player.fouls(0.25):
            return fouls.misbehave(player, pick(player.rng, piles))
        if fidgeting := fidget(player):
            return fidgeting
        self._idle_turns += 1
        layout, alone = player.layout, player.center.manners.style is not Style.LIFELIKE
        player.center.idle_passes[player.name] += 3 / max(3, len(layout.stock) + len(layout.waste))
        if alone:
            return player.seating.turn_stock(layout, self._idle_turns > STUCK_AFTER_TURNS)
        return player.seating.turn_stock(layout, self._all_stuck_for(STUCK_AFTER_PASSES))

    def _to_work(self, move: Move) -> Routine:
        assert move.work is not None
        player = self._player
        stage, seating, layout = player.stage, player.seating, player.layout
        seating.hand_over(stock=move.source is layout.waste)
        arm, pile = seating.arm, layout.work[move.work]
        yield from seating.reach_for(arm, move.source[-1])
        if player.center.closing:
            return
        carried = player.pick_up(move.source) if move.count == 1 else None
        pieces = [carried.piece] if carried else seating.take(layout, move.source, move.count)
        target = seating.work_pose(move.work, len(pile))
        yield stage.move(arm, target, pieces[0], over=tuple(pieces[1:]))
        seating.lay(layout, pile, pieces)
        stage.let_go(arm)
        if carried:
            player.parted_with(carried)
        else:
            player.note(Act.TOUCH, target, [Habit.MOVING_RUNS])
        yield player.rng.uniform(0.08, 0.2)
        yield from player.turn_nertz_if_due(arm)

    def _call(self) -> Routine:
        center = self._player.center
        yield self._player.rng.uniform(0, 0.3)
        if center.closing:
            return
        center.closing = True
        while center.under_way:
            yield 0.05
        center.call = Call(center.stage.now, self._player.name, inferred=True)
