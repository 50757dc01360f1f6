"""What the layouts, the arms and the carried cards say of each player's part in one landing."""

import cmath
import math
from dataclasses import dataclass, replace

from referee.game.cards import Card
from referee.game.events import SURE
from referee.game.rules import RACE_WINDOW_S
from referee.table.geometry import Point
from referee.tracking.evidence import Evidence
from referee.tracking.reaches import REACH_S, TOSS_MM, Reach, bell, reaches
from referee.tracking.readings import ON_PILE_MM
from referee.tracking.stays import HELD_MM, LYING_S, Stay
from referee.tracking.weights import Signs

FETCHED_S = 4.0  # at most, from the layout to the center, with a wait beside the pile
ARM_SIGNS = ("touched", "came_near", "on_the_dot")
BRISK_MM_S = 1500.0  # from layout to pile. Few cards come faster
HURRY_MM_S = 600.0  # how much faster those few may be
STRAY_TURN = 0.15  # radians: a reach curves


@dataclass(frozen=True)
class Window:
    """A card came to lie at `place`, at some time from `earliest` to `latest`."""

    card: Card
    place: Point
    earliest: float
    latest: float


class Testimony(dict[str, dict[str, float]]):
    """The strongest showing of each sign, by player."""

    def __missing__(self, player: str) -> dict[str, float]:
        return self.setdefault(player, {})

    def note(self, seats: dict[str, float], **signs: float) -> None:
        for player, share in seats.items():
            for sign, strength in signs.items():
                if strength * share > self[player].get(sign, 0.001):
                    self[player][sign] = strength * share


def left_a_layout(evidence: Evidence, card: Card, t: float) -> bool:
    """Just before `t`, and was not soon put back."""
    left, back = set(), set()
    for stay, chance in evidence.shown(card).items():
        if stay.frames > 1 and (seat := evidence.seat_at(stay)):
            if stay.first_seen < t and t - FETCHED_S < _there_until(stay, t) < t:
                left.add(seat)
            if stay.first_seen < t + FETCHED_S and stay.last_seen > t and stay.lying:
                after = (end - max(start, t) for start, end in stay.spells if start < t + FETCHED_S)
                back |= {seat} if chance > SURE and max(after) > REACH_S else set()
    return bool(left - back)


def arms_at(evidence: Evidence, window: Window) -> list[Reach]:
    start, end = window.earliest - REACH_S, window.latest + RACE_WINDOW_S
    return [
        replace(reach, sides=_bearings(evidence, window.place, reach.origin))
        for reach in reaches(evidence.arms, window.place, start, end)
    ]


def heard(evidence: Evidence, window: Window, came: list[Reach]) -> Testimony:
    """All that is known within a few seconds of the landing."""
    said = Testimony()
    for reach in came:
        _arm(said, window, reach)
    for stay, chance in evidence.shown(window.card).items():
        if (seat := evidence.seat_at(stay)) and stay.first_seen < window.latest:
            reached = max((reach.seats.get(seat, 0.0) for reach in came), default=0.0)
            _layout(said, {seat: trust(stay, chance)}, window, stay, reached)
        if not stay.lying and math.dist(stay.place, window.place) > ON_PILE_MM:
            _carried(said, evidence, window, stay, chance)
    return said


def with_hindsight(evidence: Evidence, window: Window, said: Testimony) -> dict[str, Signs]:
    """A deck has each card once, so whoever shows it afterwards did not play it."""
    later, landed = Testimony(), window.latest + LYING_S
    for stay, chance in evidence.shown(window.card).items():
        if stay.last_seen > landed and (seat := evidence.seat_at(stay)):
            shown_s = sum(end - max(start, landed) for start, end in stay.spells if end > landed)
            sure = trust(stay, chance) * min(1.0, shown_s / REACH_S)
            clearly = stay.whole or (chance > SURE and stay.covered < 1 - SURE)
            soon = any(0 < start - window.latest < FETCHED_S for start, _ in stay.spells)
            later.note({seat: sure}, kept=1.0, kept_clearly=clearly, put_back=soon)
    signs: dict[str, Signs] = {}
    for player in evidence.table.players:
        signs[player] = ours = said[player] | later[player]
        for sign in ("just_left", "left") if ours else ():
            ours[f"{sign}_for_good"] = ours.get(sign, 0) * (1 - ours.get("kept", 0))
    return signs


def arm_signs(said: Signs) -> Signs:
    return {sign: said.get(sign, 0.0) for sign in ARM_SIGNS}


def _arm(said: Testimony, window: Window, reach: Reach) -> None:
    touch, near = bell(reach.nearest_mm, HELD_MM), bell(reach.nearest_mm, TOSS_MM)
    in_time = reach.in_time(window.earliest, window.latest)
    said.note(reach.seats, touched=touch * in_time, came_near=near * in_time)
    said.note(reach.seats, on_the_dot=touch * bell(abs(reach.arrived - window.latest), LYING_S))
    said.note(reach.sides, came_from=near * in_time)


def _layout(
    said: Testimony, seat: dict[str, float], window: Window, stay: Stay, reached: float
) -> None:
    """A card that went too late to make the way is another copy, unless an arm races it there."""
    earliest, latest = window.earliest, window.latest
    last = max(min(end, latest) for start, end in stay.spells if start < latest)
    gone = last < latest - LYING_S
    speed = math.dist(stay.place, window.place) / max(latest - last, LYING_S)
    in_time = gone * max(reached, bell(speed - BRISK_MM_S, HURRY_MM_S))
    said.note(
        seat,
        had_it=1.0,
        showing=not gone and stay.lying,
        just_left=in_time * bell(earliest - last, RACE_WINDOW_S),
        left=in_time * bell(earliest - _there_until(stay, latest), FETCHED_S / 2),
    )


def _carried(
    said: Testimony, evidence: Evidence, window: Window, stay: Stay, chance: float
) -> None:
    if window.earliest - 2 * REACH_S < stay.last_seen < window.latest + LYING_S:
        if seat := evidence.seat_at(stay):
            said.note({seat: chance}, lifted=stay.shown_s < LYING_S)
        else:
            said.note(_holders(evidence, stay.last_seen, stay), carried_in=chance)
            said.note(_bearings(evidence, window.place, stay.place), flew_from=chance)
    elif window.latest + LYING_S < stay.first_seen < window.latest + 2 * RACE_WINDOW_S:
        said.note(_holders(evidence, stay.first_seen, stay), carried_off=chance)


def _bearings(evidence: Evidence, pile: Point, point: Point) -> dict[str, float]:
    """How nearly the line from the pile through the point leads into each player's layout."""
    way = complex(*point) - complex(*pile)
    telling = 1 - bell(abs(way), TOSS_MM / 2)
    found = {}
    for seat in evidence.table.seats if way else ():
        turns = [cmath.phase((complex(*corner) - complex(*pile)) / way) for corner in seat.area]
        between = min(turns) < 0 < max(turns) < min(turns) + math.pi
        found[seat.name] = telling * (1.0 if between else bell(min(map(abs, turns)), STRAY_TURN))
    return found


def _holders(evidence: Evidence, t: float, stay: Stay) -> dict[str, float]:
    """Whose fingertips were nearest to a card at `t`, if any were near enough to hold it."""
    tips = (
        (math.dist(track.arms[i].tip, stay.place), i, track)
        for track in evidence.arms.during(t - LYING_S, t + LYING_S)
        for i in track.between(t - LYING_S / 10, t + LYING_S / 10)
    )
    away_mm, _, track = min(tips, key=lambda tip: tip[0], default=(0, 0, None))
    near = bell(away_mm, 1.5 * HELD_MM)
    return {player: share * near for player, share in track.seats(t).items()} if track else {}


def _there_until(stay: Stay, t: float) -> float:
    """A card that is hidden may be there still."""
    return min(t - LYING_S, stay.missed_at or t) if stay.lying else stay.last_seen


def trust(stay: Stay, chance: float) -> float:
    """A print on a card can pass for an index, but seldom for a clear one with nothing on it."""
    if stay.whole:
        return chance
    return chance**4 * (1 - stay.covered / 2) * (1.0 if stay.lying else 1 - 0.5**stay.frames)
