"""One player in one hand: their cards, their habits, and the record of what they do."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from referee.game.cards import DECK, Card
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.seating import SeatedPlayer
from referee.lab.simulation.play.solitaire import Move, Solitaire
from referee.lab.simulation.play.stage import Routine
from referee.lab.simulation.play.timeline import Arm, Piece
from referee.lab.simulation.play.truth import Act, Deed, TrueCenter
from referee.table.geometry import Pose

ARMS_WIDTH_MM = 150  # from a resting hand to the cards that it and its wrist may hide


@dataclass(frozen=True, eq=False)
class Carried:
    """A card that has been picked up, and may yet go back."""

    piece: Piece
    source: list[Piece]
    t: float
    habits: set[Habit]


class Player:
    def __init__(self, center: TrueCenter, seating: SeatedPlayer) -> None:
        self.center, self.seating, self.name = center, seating, seating.name
        self.stage, self.rng = center.stage, center.stage.rng
        deck = [Piece(seating.index, DECK[i]) for i in self.rng.permutation(len(DECK))]
        size = center.rules.pile_size(self.name)
        self.layout = Solitaire.dealt(deck, size, len(seating.places.work))
        self.turns_nertz_at = self.calls_at = 0.0
        center.idle_passes[self.name] = 0.0
        center.layouts.append(self.layout)

    def shows(self, habit: Habit) -> bool:
        return self.seating.habits.shows(habit, self.rng)

    def fouls(self, weight: float) -> bool:
        return self.rng.random() < self.center.manners.foul_chance * weight

    def playable(self, moves: Iterable[Move]) -> list[Move]:
        """A Nertz card can't be played until it has been turned up."""
        hidden = not self.seating.nertz_shows(self.layout)
        return [move for move in moves if not (hidden and move.source is self.layout.nertz)]

    def pick_up(self, source: list[Piece], *habits: Habit) -> Carried:
        from_hand = [Habit.STOCK_IN_HAND] * (source[-1] not in self.stage.lying)
        (piece,) = self.seating.take(self.layout, source, 1)
        return Carried(piece, source, self.stage.now, {*habits, *from_hand})

    def put_back(self, arm: Arm, carried: Carried) -> Routine:
        if carried.source is self.layout.nertz:
            self.note(Act.TOUCH, self.seating.nertz_pose, carried.habits, t=carried.t)
        yield from self.seating.bring_back(arm, self.layout, carried.source, carried.piece)

    def parted_with(self, carried: Carried) -> None:
        if carried.source is not self.layout.nertz:
            return
        habits = set(carried.habits)
        if not self.seating.nertz_shows(self.layout) and self.shows(Habit.TURNING_LATE):
            self.turns_nertz_at = self.stage.now + self.rng.uniform(1, 4)
            habits.add(Habit.TURNING_LATE)
        if not self.layout.nertz and self.shows(Habit.PLAYING_ON):
            self.calls_at = self.stage.now + self.rng.uniform(3, 20)
            habits.add(Habit.PLAYING_ON)
        self.note(Act.SHED, self.seating.nertz_pose, habits, carried.piece.card, carried.t)

    def turn_nertz_if_due(self, arm: Arm) -> Routine:
        if self.stage.now >= self.turns_nertz_at:
            yield from self.seating.show_nertz_top(self.layout, arm)

    def note(
        self,
        act: Act,
        place: Pose,
        habits: Iterable[Habit],
        card: Card | None = None,
        t: float | None = None,
    ) -> None:
        shown = set(habits)
        if self.seating.left_handed:
            shown.add(Habit.LEFT_HANDED)
        if any(math.dist(place.point, at.point) < ARMS_WIDTH_MM for at in self.center.resting):
            shown.add(Habit.RESTING)
        if act is not Act.TOUCH:
            self.center.idle_passes = dict.fromkeys(self.center.idle_passes, 0.0)
        when = self.stage.now if t is None else t
        self.center.deeds.append(Deed(when, act, self.name, place.point, frozenset(shown), card))
