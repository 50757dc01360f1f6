"""The cheap work done on every frame: arms, and what has changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.stopwatch import timed
from referee.table.geometry import Image, Points
from referee.table.observations import Cover, FoundArm
from referee.table.sight import Sight
from referee.table.zones import Table
from referee.vision import networks
from referee.vision.detectors import NETWORKS, Detectors
from referee.vision.model_io import ARM_MM, ARM_STRIDE, PAD_GRAY
from referee.vision.pace import Pace
from referee.vision.people.masks import FoundPeople
from referee.vision.scene.camera_shift import Footing, Landmarks
from referee.vision.scene.changes import (
    LEAST_ARM_MM2,
    MOTION_LEVELS,
    Background,
    detail_of,
    differs,
    grown,
    noticeable,
)
from referee.vision.scene.flicker import Evened, Flicker, evened
from referee.vision.scene.focus import READABLE, Focus
from referee.vision.scene.freezing import Freezing
from referee.vision.scene.overhead import Grid
from referee.vision.scene.picture_rate import PictureRate
from referee.vision.scene.view import View

ARM_MARGIN_MM = 90  # beyond the zones, to see which way an arm leaves
ZONE_MARGIN_MM = 45
PAUSE_MM = 20  # between frames, for a hand that may be putting a card down
STILL_ARMS_S = 0.25  # how long arms that haven't stirred are taken to be where they were
TO_WRIST_MM = (0, 50, 100)  # from the fingertips
SURE_HAND = 0.45
REPEAT_LEVELS = 10  # of 255; a frame that was sent twice differs only by its compression
REPEATED_S = 0.11  # in dim light, a camera may fill 30 frames a second with 10 pictures


@dataclass(frozen=True, eq=False)
class Activity:
    """What stirs in one frame, and what has changed. The masks lie on `grid`."""

    frame: Frame
    view: View
    grid: Grid
    small: Image  # the frame on `grid`
    hands: tuple[FoundArm, ...]
    cover: Cover
    faces: Image  # by ARM_CELL: where some of a card's face may show
    center: Image  # and a card's reach around it
    busy: Image  # under an arm, or moving
    near: Image  # close enough to that for a card to be partly hidden
    marks: Image  # where a card may have come or gone
    changed: bool  # something new lies on the table
    stirring: bool  # something moves in the center or a Nertz zone
    disturbed: bool  # that, or an arm lies in the center
    hidden: Image  # under people, or touched by them since the picture was last sharp
    sight: Sight

    @property
    def blurred(self) -> bool:
        return self.sight.sharpness < READABLE

    @cached_property
    def picture(self) -> Image:
        return self.frame.picture

    @cached_property
    def detail(self) -> Image:
        return detail_of(self.small)


def grid_over(table: Table) -> Grid:
    return Grid.around(table.outline, ARM_MARGIN_MM, 1 / ARM_MM, ARM_STRIDE)


class Lookout:
    def __init__(self, view: View, detectors: Detectors = NETWORKS) -> None:
        self.view, self._detectors, table = view, detectors, view.table
        self.grid = grid = grid_over(table)
        # Halving is fast, so the picture is halved while it stays about as fine as the grid.
        halvings = max(0, int(math.log2(1.05 * ARM_MM * view.px_per_mm(table.center.mean(0)))))
        self._shrunk = view.size[0] >> halvings, view.size[1] >> halvings
        self._center = grid.mask(table.center)
        self._around_center = grown(self._center, ZONE_MARGIN_MM)
        self._zones = grid.mask(table.center, *(seat.nertz for seat in table.seats))
        self._table = grid.mask(table.bounds)
        self.around_zones = grown(self._zones, ZONE_MARGIN_MM)
        self.watched = grown(self._table, ZONE_MARGIN_MM)
        self._background: Background | None = None
        self._landmarks, self._flicker, self._rate = Landmarks(), Flicker(), PictureRate()
        self._people: tuple[float, Image, FoundPeople] | None = None  # when, and in what
        self._last: tuple[float, Image] | None = None
        self._previous: Image | None = None
        self._examined_at = -math.inf
        self._hands: tuple[FoundArm, ...] = ()
        self._focus, self._hidden = Focus(), np.zeros_like(self._zones)
        self._aim(view)

    def _aim(self, view: View) -> None:
        self.view = view
        x, y = np.array(self._shrunk) / view.size
        shrink = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
        self._to_shrunk = shrink @ view.to_picture @ self.grid.to_table
        whole = np.zeros((self._shrunk[1], self._shrunk[0]), np.uint8)
        self._unseen = (self._flattened(whole) > 0).view(np.uint8)
        self._outside = self._cover(self._unseen)
        self._in_view = 1 - grown(self._unseen, 30)
        self._freezing: Freezing | None = None

    def _flattened(self, shrunk: Image) -> Image:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            shrunk, self._to_shrunk, self.grid.size, flags=flags, borderValue=PAD_GRAY
        )

    def arms_in_photo(self, photo: Frame) -> Image:
        """With no earlier frame to compare with, arms are known by their looks alone."""
        small = self._flattened(photo.shrunk(self._shrunk))
        people = self._detectors.people(small, small, self.grid, self.view.table)
        _, parts = cv2.connectedComponents(people.cover)
        rooted = np.isin(parts, parts[people.cover > self.around_zones]) & bool(people.arms)
        large = np.bincount(parts.ravel())[parts.astype(int)] * ARM_MM**2 > LEAST_ARM_MM2

        def with_hand(least_chance: float) -> Image:  # a bare arm may be lost against wood
            columns, rows = self._wrists(people.arms, least_chance).T
            return np.isin(parts, parts[rows, columns]).view(np.uint8)

        return np.asarray(people.cover & (rooted | with_hand(SURE_HAND) | (large & with_hand(0))))

    @timed("shrinking")
    def shrunk(self, frame: Frame) -> tuple[Frame, Image]:
        """Both without flicker. It may run ahead of `activity_in`, in another thread."""
        shrunk = frame.shrunk(self._shrunk)
        if (shading := self._flicker.shading(frame.t, shrunk)) is None:
            return frame, shrunk
        return Evened(frame, shading), evened(shrunk, shading)

    def activity_in(self, frame: Frame, shrunk: Image, pace: Pace) -> Activity | None:
        """None while the camera is shaking, and for a frame that can be passed over."""
        with timed("changes"):
            small = self._flattened(shrunk)
            if self._is_repeat(small, frame.t) or self._can_wait(small, frame.t, pace):
                return None
            footing = self._landmarks.check(small, self._in_view, frame.t)
            if footing is Footing.SHAKEN:
                return None
            if not isinstance(footing, Footing):
                correction = self.grid.to_table @ footing @ self.grid.from_table
                self._aim(replace(self.view, to_table=correction @ self.view.to_table))
                small = self._flattened(shrunk)
            if self._background is None or footing is Footing.ADRIFT:
                self._background = Background(small, frame.t, self._table & self._in_view)
            background = self._background
            background.match_exposure(small)
        with timed("arms"), networks.quickly(pace.eight_bit):
            people = self._find_people(small, background, frame.t)
        with timed("changes"):
            changed = background.absorb(small, people.cover, self._wrists(people.arms), frame.t)
            clear = self._in_view & (1 - grown(background.people, ZONE_MARGIN_MM))
            self._landmarks.remember(small, clear, frame.t)
            sight = self._sight(small, background, clear, frame.t, footing is Footing.ADRIFT)
            self._hidden = background.people | self._hidden * (sight.sharpness < READABLE)
            before, self._hands = self._hands, self._living(people.arms, background.busy)
            stirring = noticeable(background.moving & self._zones)
            cover = self._cover(self._hidden | self._unseen, self._outside)
            return Activity(
                *(frame, self.view, self.grid, small, self._hands, cover),
                *(people.faces, self._around_center, background.busy, background.near),
                marks=self._marks(changed, before),
                changed=bool(np.count_nonzero(changed & self._table) > 4),
                stirring=stirring,
                disturbed=stirring or noticeable(background.people & self._center),
                hidden=self._hidden,
                sight=sight,
            )

    def _sight(
        self, small: Image, background: Background, clear: Image, t: float, adrift: bool
    ) -> Sight:
        self._freezing = self._freezing or Freezing(small, t)
        freeze = self._freezing.see(small, t, background.people)
        sharpness = self._focus.sharpness(small, clear, t)
        return Sight(self._rate.rate, sharpness, freeze, adrift)

    def _is_repeat(self, small: Image, t: float) -> bool:
        """A hand in full flight would seem to have stopped."""
        if (
            self._last
            and t - self._last[0] < REPEATED_S
            and (cv2.norm(small, self._last[1], cv2.NORM_INF) < REPEAT_LEVELS)
        ):
            return True
        self._last = t, small
        return False

    def _can_wait(self, small: Image, t: float, pace: Pace) -> bool:
        """Only in the center are there races to be timed."""
        before, self._previous = self._previous, small
        moving = differs(small, small if before is None else before, MOTION_LEVELS)
        self._rate.see(t, moving)
        if t - self._examined_at < pace.quiet_step_s and not noticeable(moving & self._center):
            return True
        self._examined_at = t
        return False

    def _cover(self, mask: Image, outside: Cover | None = None) -> Cover:
        return Cover.of(mask[::2, ::2], (self.grid.left, self.grid.top), 2 * ARM_MM, outside)

    def _wrists(self, hands: Sequence[FoundArm], least_chance: float = SURE_HAND) -> Points:
        """The cells of the wrists of the hands that are likely enough."""
        sure = [hand for hand in hands if hand.chance > least_chance]
        wrists = np.array([complex(*h.tip) - TO_WRIST_MM[-1] * complex(*h.heading) for h in sure])
        rows, columns = np.divmod(self.grid.cells(wrists), self.grid.size[0])
        return np.column_stack([columns, rows])

    def _find_people(self, small: Image, background: Background, t: float) -> FoundPeople:
        if self._people:
            found_at, found_in, people = self._people
            if t - found_at < STILL_ARMS_S and not differs(small, found_in, MOTION_LEVELS).any():
                return people
        people = self._detectors.people(small, background.picture, self.grid, self.view.table)
        self._people = t, small, people
        return people

    def _living(self, hands: Sequence[FoundArm], busy: Image) -> tuple[FoundArm, ...]:
        """A card can look like a hand, but that hand never moves, and has no arm."""

        tips = np.array([complex(*hand.tip) for hand in hands])
        headings = np.array([complex(*hand.heading) for hand in hands])
        wrists = self.grid.cells(tips[:, None] - np.outer(headings, TO_WRIST_MM))
        return tuple(hand for hand, way in zip(hands, busy.take(wrists), strict=True) if way.any())

    def _marks(self, changed: Image, before: Sequence[FoundArm]) -> Image:
        """A card laid squarely on its like changes few pixels, so a hand's pause counts too."""
        marks = changed.copy()
        for hand in self._hands:
            if any(math.dist(hand.tip, earlier.tip) < PAUSE_MM for earlier in before):
                cv2.circle(marks, self.grid.cell(hand.tip), round(20 / ARM_MM), (1,), -1)
        return np.asarray(marks & self.watched)
