"""One seat's arms, and the handling of the cards in its own layout."""

from collections.abc import Iterator

import numpy as np

from referee.game.cards import Card
from referee.lab.simulation import venue
from referee.lab.simulation.play.habits import Habit, Habits, Style
from referee.lab.simulation.play.layouts import LayoutState
from referee.lab.simulation.play.solitaire import Solitaire
from referee.lab.simulation.play.stage import Routine, Stage
from referee.lab.simulation.play.timeline import CASCADE_MM, Arm, Lying, Piece
from referee.table.geometry import Pose

HOVER_HEIGHT_MM = 45
STOCK_HEIGHT_MM = 70
PARTNERS_APART_MM = 500


class SeatedPlayer:
    def __init__(self, stage: Stage, index: int, style: Style = Style.TIDY) -> None:
        self._stage, self.index, place, rng = stage, index, stage.timeline.venue, stage.rng
        self.name, self.pose = place.players[index], place.seats[index]
        self.habits = Habits.random(rng, style)
        self.places = place.places[index]
        self._way, self._dealt_at = self.places.way, self.pose
        self.hover = self.spot(20, 215)
        by_layout = self._way < 0 and rng.random() < 0.5
        self.left_handed = by_layout or self.habits.shows(Habit.LEFT_HANDED, rng)
        side = -1 if self.left_handed else 1
        aside_mm = PARTNERS_APART_MM / 2 * self._way * self.places.partners
        self._arms = [self._new_arm(2 * index, side, aside_mm)]
        if style is Style.MESSY and rng.random() < 0.15:  # a partner, who takes turns
            self._arms.append(self._new_arm(2 * index + 1, -side))
        if self.places.partners:
            self._arms.append(self._new_arm(2 * index + 1, 1, -aside_mm))
            self._new_arm(2 * index + 1, -1, -aside_mm)
        self.stock_arm = self._new_arm(2 * index, -side, aside_mm)
        back_mm = rng.uniform(225, 295) if style is Style.LIFELIKE else rng.uniform(270, 330)
        self.stock_arm.rest = self.pose.moved(aside_mm - 60 * side + 40 * self._way, back_mm)
        # Most players turn the next Nertz card over themselves; some have the pile face up.
        self._flips = rng.random() < 0.6
        self._slop = 1 + 2 * self.habits.rate(Habit.SLOPPY)
        self._waste_in_hand = self._tilts_stock = False
        self._stock_at = self.stock_arm.rest
        self.nertz_pose = self.pose

    def spot(self, x: float, y: float) -> Pose:
        return self._dealt_at.moved(x * self._way, y)

    def _new_arm(self, person: int, side: int, aside_mm: float = 0.0) -> Arm:
        rng, tidy = self._stage.rng, self.habits.style is Style.TIDY
        shoulder = np.array(self.pose.moved(venue.SHOULDER[0] * side, venue.SHOULDER[1]).point)
        bend = side * rng.uniform(0.1, 0.3 if tidy else 0.7)
        grip = rng.uniform(5, 28) if tidy else rng.uniform(-18, 28)
        back_mm = 270 if self.habits.style is Style.LIFELIKE else 400
        rest, slowness = self.pose.moved(aside_mm + 110 * side, back_mm), self.habits.slowness
        arm = Arm(self.index, person, side, shoulder, bend, grip, rest, slowness, aside_mm)
        self._stage.timeline.arms.append(arm)
        return arm

    @property
    def arm(self) -> Arm:
        """The playing arm, of whichever partner's turn it is."""
        return self._arms[0]

    def change_partner(self) -> None:
        if len(self._arms) > 1:
            self._stage.move(self.arm, self.arm.rest)
            self._arms.reverse()

    def hand_over(self, stock: bool) -> None:
        """One partner plays from the stock, and the other from the table."""
        if self.places.partners and stock != (self.arm.person == self.stock_arm.person):
            self.change_partner()

    def deal(self, layout: Solitaire) -> None:
        """All at once."""
        for card in self._dealt(layout):
            self._stage.put(card.piece, card.pose, card.face_up)
        self._begin(layout)

    def deal_by_hand(self, layout: Solitaire) -> Routine:
        """Near to where the last hand was dealt."""
        stage = self._stage
        self._dealt_at = stage.near(self.pose, 10, 0.02)
        for card in self._dealt(layout):
            quick = card.piece in layout.nertz[1:]
            yield stage.move(
                self.arm, self._stock_at, seconds=0.08 if quick else None, height_mm=60
            )
            yield stage.move(self.arm, card.pose, card.piece, card.face_up, 0.2 if quick else None)
            stage.put(card.piece, card.pose, card.face_up)
            stage.let_go(self.arm)
        self._begin(layout)
        yield stage.move(self.arm, self.arm.rest)

    def _dealt(self, layout: Solitaire) -> Iterator[Lying]:
        stage = self._stage
        self.nertz_pose = stage.near(self.spot(*self.places.nertz), 4, 0.05)
        for piece in layout.nertz:
            face_up = not self._flips or piece is layout.nertz[-1]
            yield Lying(piece, stage.near(self.nertz_pose, 0.7, 0.012), face_up)
        for index, pile in enumerate(layout.work):
            yield Lying(pile[0], self.work_pose(index, 0), True)

    def _begin(self, layout: Solitaire) -> None:
        self._waste_in_hand = False
        self.hold_stock(layout, self.stock_arm.rest)
        self._record(layout)

    @property
    def stock_arm_away(self) -> bool:
        return self._stock_at != self.stock_arm.rest

    def hold_stock(self, layout: Solitaire, at: Pose, seconds: float | None = None) -> float:
        """A card that was turned in the hand shows, unless it is tilted toward its player."""
        turned = self._holds_waste(layout)
        piece = layout.waste[-1] if turned else next(iter(layout.stock), None)
        self._stock_at, face_up = at, turned and not self._tilts_stock
        height_mm = 25 if self.stock_arm_away else STOCK_HEIGHT_MM
        return self._stage.move(self.stock_arm, at, piece, face_up, seconds, height_mm, palm=True)

    def put_stock_away(self) -> None:
        self._stage.move(self.stock_arm, self.stock_arm.rest.moved(0, 160))

    def work_pose(self, pile: int, height: int) -> Pose:
        x, y = self.places.work[pile]
        spot = self.spot(x, y + CASCADE_MM * height)
        return self._stage.near(spot, 1.5 * self._slop, 0.025 * self._slop)

    def nertz_shows(self, layout: Solitaire) -> bool:
        return not layout.nertz or self._stage.lying[layout.nertz[-1]].face_up

    def withdraw(self, arm: Arm, slip_mm: float = 0) -> float:
        hover = self.hover.moved(arm.aside_mm, 0)
        spot = self._stage.near(hover, slip_mm, 0) if slip_mm else hover
        return self._stage.move(arm, spot, height_mm=HOVER_HEIGHT_MM)

    def reach_for(self, arm: Arm, piece: Piece, holding: Piece | None = None) -> Routine:
        """A card that is not on the table is in the other hand."""
        lying = self._stage.lying.get(piece)
        pose, height_mm = (lying.pose, 0) if lying else (self._stock_at, STOCK_HEIGHT_MM + 5)
        yield self._stage.move(arm, pose, holding, height_mm=height_mm)
        yield self._stage.rng.uniform(0.08, 0.2) * self.habits.slowness

    def take(self, layout: Solitaire, source: list[Piece], count: int) -> list[Piece]:
        pieces = source[-count:]
        del source[-count:]
        for piece in pieces:
            self._stage.lift(piece)
        if source is layout.waste:
            self._show_waste(layout)
        self._record(layout)
        return pieces

    def lay(self, layout: Solitaire, pile: list[Piece], pieces: list[Piece]) -> None:
        for piece in pieces:
            self._stage.put(piece, self._top_pose(layout, pile))
            pile.append(piece)
        if pile is layout.waste:
            self._show_waste(layout)
        self._record(layout)

    def _top_pose(self, layout: Solitaire, pile: list[Piece]) -> Pose:
        slop = self._slop
        if pile is layout.nertz:
            return self._stage.near(self.nertz_pose, slop, 0.02 * slop)
        if pile is layout.waste:
            return self._stage.near(self.spot(*self.places.waste), 2 * slop, 0.04 * slop**2)
        return self.work_pose(next(i for i, p in enumerate(layout.work) if p is pile), len(pile))

    def bring_back(self, arm: Arm, layout: Solitaire, pile: list[Piece], piece: Piece) -> Routine:
        yield self._stage.move(arm, self._top_pose(layout, pile), piece)
        self.lay(layout, pile, [piece])
        self._stage.let_go(arm)
        yield 0.12
        yield self.withdraw(arm)

    def show_nertz_top(self, layout: Solitaire, arm: Arm) -> Routine:
        stage = self._stage
        if self.nertz_shows(layout):
            return
        piece = layout.nertz[-1]
        yield from self.reach_for(arm, piece)
        if layout.nertz and layout.nertz[-1] is piece:  # the other hand may have been there first
            stage.put(piece, stage.near(self.nertz_pose, 1.5 * self._slop, 0.03 * self._slop))
            self._record(layout)
        yield 0.1
        yield self.withdraw(arm)

    def turn_stock(self, layout: Solitaire, stuck: bool) -> Routine:
        stage = self._stage
        if stage.rng.random() < 0.3 and not self.places.partners:
            self.change_partner()
        self.hand_over(stock=True)
        if self.habits.style is not Style.LIFELIKE:
            yield stage.move(self.arm, stage.near(self.spot(*self.places.waste), 8, 0))
            self._turn(layout, stuck, in_hand=False)
            yield 0.08
            yield stage.move(self.arm, stage.near(self.hover.moved(60, 90), 15, 0)) * 0.8
            return
        yield stage.move(self.arm, stage.near(self._stock_at, 8, 0), height_mm=STOCK_HEIGHT_MM)
        if self.habits.shows(Habit.STOCK_IN_HAND, stage.rng):
            self._tilts_stock = stage.rng.random() < 0.4
            self._turn(layout, stuck, in_hand=True)
        else:
            turned = next(iter(layout.stock[-3:]), None)
            yield stage.move(self.arm, stage.near(self.spot(*self.places.waste), 8, 0), turned)
            self._turn(layout, stuck, in_hand=False)
        # The hand draws aside while its player looks at the card.
        aside = stage.near(self._stock_at.moved(80 * self.arm.side, -15), 12, 0)
        stage.move(self.arm, aside, height_mm=STOCK_HEIGHT_MM)

    def _turn(self, layout: Solitaire, stuck: bool, in_hand: bool) -> None:
        for piece in () if in_hand and layout.stock else layout.waste:
            self._stage.lift(piece)
        layout.turn_stock(stuck)
        self._show_waste(layout, in_hand)
        self._record(layout)

    def _holds_waste(self, layout: Solitaire) -> bool:
        return bool(layout.waste) and layout.waste[-1] not in self._stage.lying

    def _show_waste(self, layout: Solitaire, in_hand: bool | None = None) -> None:
        """Unless told, the waste's top card stays in the hand if the last one was there."""
        wanted = self._waste_in_hand if in_hand is None else in_hand
        self._waste_in_hand = wanted and self._holds_waste(layout)
        if not wanted and self._holds_waste(layout):
            self._stage.put(layout.waste[-1], self._top_pose(layout, layout.waste))
        stroke = self.stock_arm.stroke(self._stage.now)
        if self.habits.style is Style.LIFELIKE and stroke.palm:  # and is not playing a card itself
            self.hold_stock(layout, self._stock_at, max(0.01, stroke.end - self._stage.now))

    def _record(self, layout: Solitaire) -> None:
        def cards(pile: list[Piece]) -> tuple[Card, ...]:
            return tuple(piece.card for piece in pile)

        state = LayoutState(
            t=self._stage.now,
            player=self.name,
            nertz=cards(layout.nertz),
            nertz_face_up=bool(layout.nertz) and self.nertz_shows(layout),
            work=tuple(map(cards, layout.work)),
            waste=cards(layout.waste),
            waste_in_hand=self._holds_waste(layout),
            stock=cards(layout.stock),
        )
        self._stage.timeline.layouts.append(state)
