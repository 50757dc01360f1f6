"""Cards followed from frame to frame. A stay is one card at one place, for a frame or a minute."""

import cmath
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.table.faces import Face
from referee.table.geometry import Point, Pose, depth_inside, pose_of
from referee.table.observations import FoundCorner, Observation, Patch
from referee.tracking.pooling import Pool

SAME_PLACE_MM = 9.0  # half the step of a cascade
SAME_TURN = 0.22  # radians
BUCKET_MM = 30.0
BLINK_S = 0.25  # a card that is out of sight for less has been showing all along
CARRIED_MM_S = 3000.0
HELD_MM = 58.0  # fingertips this near a card's middle may be holding it
EDGES_MM = [complex(x, y) for x in (-30, 0, 30) for y in (-42, 0, 42)]
LYING_S = 0.1  # still, and with no hand on it
GONE_S = 0.2  # in plain view, and not there
BURYING_S = 1.0
LONG_FREE_S = 1.0  # `free_s` is counted no further, since nothing asks for longer
STAYS_KEPT_S = 30.0
# How much likelier two readings must be of one card than of any two, to be taken for one.
# A suit in common gives 4, and a rank 13.
AGREEMENT_UNBROKEN, AGREEMENT_LATER, AGREEMENT_MOVED, AGREEMENT_LIFTED = 0.2, 5.0, 4.0, 25.0


@dataclass(eq=False)
class Track:
    """The stays of one card, for as long as it was not lost from sight between two places."""

    pool: Pool | None  # None for a back
    stays: list["Stay"] = field(default_factory=list)


@dataclass(eq=False)
class Stay:
    track: Track
    pose: Pose
    spells: list[list[float]]  # when it began to show, and when it last did
    since: float  # when it came, or came back after being missed
    frames: int = 1
    still_s: float = 0.0  # the longest that it has shown without the least change
    free_s: float = 0.0  # how long, in all, it has been still with nobody at its edges
    covered: float = 0.0  # the least chance, of any reading, that other cards lay on that end
    under: float = 0.0  # that chance, by the latest reading
    sureness: float = 0.0  # that it is a top card at rest, by the best look at the whole of it
    top_at: float = -math.inf  # when it was last looked at so
    missed_at: float | None = None  # since when it has been gone, or under other cards
    indices: dict[bool, Point] = field(default_factory=dict)  # of each end that has been read
    _still_s: float = 0.0
    _unseen_since: float | None = None

    @property
    def face(self) -> Face | None:
        return self.track.pool.face if self.track.pool else None

    @property
    def place(self) -> Point:
        return self.pose.x, self.pose.y

    @property
    def first_seen(self) -> float:
        return self.spells[0][0]

    @property
    def last_seen(self) -> float:
        return self.spells[-1][1]

    @property
    def shown_s(self) -> float:
        return sum(last - first for first, last in self.spells)

    @property
    def whole(self) -> bool:
        return self.sureness > 0

    @property
    def lying(self) -> bool:
        """If not, it may be held, or may lie under the fingers that laid it."""
        return self.whole or self.free_s >= LYING_S

    @property
    def moved_on(self) -> bool:
        return self.track.stays[-1].first_seen > self.last_seen

    def show(self, t: float) -> None:
        unseen_s = t - self.last_seen
        self.frames += unseen_s > 0
        if unseen_s > BLINK_S:
            self.spells.append([t, t])
            self.since = self.since if self.missed_at is None else t
        self.spells[-1][1], self.missed_at, self._unseen_since = t, None, None

    def rest(self, seconds: float, unchanged: bool, observation: Observation) -> None:
        """It shows in this frame. No hand keeps a card so still that its index looks the same."""
        self._still_s = self._still_s + seconds if unchanged else 0.0
        self.still_s = max(self.still_s, self._still_s)
        if unchanged and self.free_s < LONG_FREE_S and not self._is_touched(observation):
            self.free_s += seconds

    def _is_touched(self, observation: Observation) -> bool:
        if any(math.dist(arm.tip, self.place) < HELD_MM for arm in observation.arms):
            return True
        middle, turn, cover = (
            complex(*self.place),
            cmath.rect(1, self.pose.angle),
            observation.cover,
        )
        edges = (middle + turn * edge for edge in EDGES_MM)
        return cover is not None and any(cover.has_people_at((e.real, e.imag)) for e in edges)

    def look_for(self, t: float, in_view: bool) -> None:
        """It does not show in this frame."""
        self._unseen_since = (self._unseen_since or t) if in_view else None
        if self._unseen_since and t - self._unseen_since >= GONE_S:
            self.missed_at = self._unseen_since

    def lies_at(self, pose: Pose) -> bool:
        near = math.dist(self.place, pose.point) < SAME_PLACE_MM
        return near and abs(math.sin(self.pose.angle - pose.angle)) < SAME_TURN


class Stays:
    def __init__(self) -> None:
        self.present: dict[Stay, None] = {}  # showing or hidden, in the order in which they came
        self.now = -math.inf
        self._of_corner: dict[FoundCorner, Stay] = {}
        self._cells: dict[tuple[int, int], list[Stay]] = defaultdict(list)

    def see(self, observation: Observation) -> list[Stay]:
        """Returns the stays that begin in this frame."""
        if observation.cover is None:
            return []
        before, self.now = max(self.now, observation.t - BLINK_S), observation.t
        known, self._of_corner = self._of_corner, {}
        for corner in observation.corners:
            if stay := known.get(corner):
                self._of_corner[corner] = stay
                stay.show(self.now)
        begun: list[Stay] = []
        fresh = [corner for corner in observation.corners if corner not in known]
        # Those that lie where they lay go first, so that none is taken for a card that has moved.
        if fresh[1:]:
            fresh.sort(key=lambda corner: self._lying_at(corner.pose, corner.face) is None)
        for corner in fresh:
            self._of_corner[corner] = self._take_corner(corner, begun)
        for patch in observation.patches:
            self._take_patch(patch, begun)
        for stay in begun:
            self._claim_corners(stay)
        self._weigh_the_rest(observation, before)
        return begun

    def _take_corner(self, corner: FoundCorner, begun: list[Stay]) -> Stay:
        stay = self._take(corner.pose, corner.face, begun)
        first = not stay.indices and not stay.whole
        stay.covered = corner.covered if first else min(stay.covered, corner.covered)
        stay.under = corner.covered
        stay.indices[math.cos(corner.index.angle - stay.pose.angle) > 0] = corner.index.point
        return stay

    def _claim_corners(self, new: Stay) -> None:
        """A doubtful corner was taken for the card that lay there. It may be of this one."""
        for corner, stay in self._of_corner.items():
            in_its_place = stay.first_seen < self.now and new.lies_at(corner.pose)
            if in_its_place and new.face and corner.face.agreement(new.face) > AGREEMENT_LATER:
                self._of_corner[corner] = new

    def _take_patch(self, patch: Patch, begun: list[Stay]) -> None:
        by_corner = {*self._of_corner.values()}
        for card in patch.cards:
            if card.top and (card.face or card.face_down):
                stay = self._take(pose_of(card.corners), card.face, begun, whole=True)
                stay.sureness = max(stay.sureness, card.confidence)
                stay.covered, stay.under, stay.top_at = 0.0, 0.0, self.now
                if stay not in by_corner:
                    stay.indices.clear()
        for stay in self.present:
            looked_at = not stay.indices and depth_inside(patch.region, stay.place) > SAME_PLACE_MM
            if looked_at and stay.last_seen < self.now and patch.sees(stay.place):
                stay.missed_at = self.now

    def _take(self, pose: Pose, face: Face | None, begun: list[Stay], whole: bool = False) -> Stay:
        stay = self._lying_at(pose, face)
        track = stay.track if stay else self._carried_to(pose, face)
        if track and track.pool and face:
            track.pool.add(face, whole)
        if stay is None:
            track = track or Track(Pool(face) if face else None)
            stay = Stay(track, pose, [[self.now, self.now]], self.now)
            track.stays.append(stay)
            self._cells[_cell(*pose.point)].append(stay)
            begun.append(stay)
        elif not stay.lying:  # it may still be settling
            x, y = (stay.pose.x + pose.x) / 2, (stay.pose.y + pose.y) / 2
            turn = math.remainder(pose.angle - stay.pose.angle, math.pi) / 2
            self._cells[_cell(*stay.place)].remove(stay)
            stay.pose = Pose(x, y, stay.pose.angle + turn)
            self._cells[_cell(x, y)].append(stay)
        stay.show(self.now)
        self.present[stay] = None
        return stay

    def _lying_at(self, pose: Pose, face: Face | None) -> Stay | None:
        def fit(stay: Stay) -> float:
            if face is None or stay.face is None:
                return 2 * (face is stay.face and stay.missed_at is None)
            unbroken = self.now - stay.last_seen < BLINK_S / 2
            return face.agreement(stay.face) / (AGREEMENT_UNBROKEN if unbroken else AGREEMENT_LATER)

        best = max((s for s in self._near(pose.point) if s.lies_at(pose)), key=fit, default=None)
        return best if best and fit(best) > 1 else None

    def _carried_to(self, pose: Pose, face: Face | None) -> Track | None:
        def fit(stay: Stay) -> float:
            reach_mm = 2 * SAME_PLACE_MM + CARRIED_MM_S * (self.now - stay.last_seen)
            way = math.dist(stay.place, pose.point) / reach_mm
            agreement = face.agreement(stay.face) if face and stay.face and way < 1 else 0
            return agreement * (1 - way / 2) / (AGREEMENT_LIFTED if stay.lying else AGREEMENT_MOVED)

        just_gone = (stay for stay in self.present if 0 < self.now - stay.last_seen < BLINK_S)
        best = max((stay for stay in just_gone if not stay.moved_on), key=fit, default=None)
        return best.track if best and fit(best) > 1 else None

    def _near(self, point: Point) -> Iterator[Stay]:
        (x, y), reach = point, SAME_PLACE_MM
        (left, top), (right, bottom) = _cell(x - reach, y - reach), _cell(x + reach, y + reach)
        for cell in itertools.product(range(left, right + 1), range(top, bottom + 1)):
            stays = self._cells[cell]
            stays[:] = [stay for stay in stays if self._is_remembered(stay)]
            yield from stays

    def _is_remembered(self, stay: Stay) -> bool:
        return stay in self.present or (stay.lying and self.now - stay.last_seen < STAYS_KEPT_S)

    def _weigh_the_rest(self, observation: Observation, before: float) -> None:
        """Which cards are free of hands, and which should show but don't."""
        stays, cover, now = list(self.present), observation.cover, self.now
        assert cover
        unchanged = {stay for corner, stay in self._of_corner.items() if corner.t < now}
        for stay in stays:
            if stay.last_seen == now:
                stay.rest(now - before, stay in unchanged, observation)
                if now - stay.since < BURYING_S and stay.lying:
                    self._bury_under(stay)
            elif stay.moved_on or (stay.frames == 1 and not stay.whole):
                if stay.moved_on or now - stay.last_seen > BLINK_S:
                    stay.missed_at = now
            elif stay.indices:
                stay.look_for(now, not all(map(cover.hides, stay.indices.values())))
        self.present = {stay: None for stay in stays if stay.missed_at is None}

    def _bury_under(self, top: Stay) -> None:
        for stay in self._near(top.place):
            square = math.dist(stay.place, top.place) < 1.5 * SAME_PLACE_MM
            if square and stay.missed_at is None and stay.last_seen < top.since:
                stay.missed_at = top.since


def _cell(x: float, y: float) -> tuple[int, int]:
    return int(x // BUCKET_MM), int(y // BUCKET_MM)
