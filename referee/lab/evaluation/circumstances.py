"""What made each deed of a lifelike hand hard to follow: habits, bodies, the camera, the zones."""

import math
from enum import StrEnum

from referee.game.events import Race
from referee.game.rules import RACE_WINDOW_S
from referee.lab.evaluation.watching import as_viewed
from referee.lab.simulation.people.figure import covers
from referee.lab.simulation.people.person import Sleeves
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.truth import Act, Deed
from referee.lab.simulation.production import Production
from referee.table.geometry import depth_inside
from referee.vision.scene.view import View

SAME_PILE_MM = 50
QUICK_S = 0.5  # between two cards of a run
SHOWS_AFTER_S = 0.5  # by now, the hand that did it has usually left
DISTURBS_S = 3.0  # a pile that is handled this soon before or after a deed may not be read between
SLOW_FPS = 20

HANDLING = {Habit.TIDYING, Habit.TURNING_OVER, Habit.PUTTING_BACK, Habit.HOVERING}


class Circumstance(StrEnum):
    RACE = "race"
    UNDER_A_BODY = "under-a-body"  # a head or shoulders, the player's own too
    UNDER_AN_ARM = "under-an-arm"  # another player's
    BARE_ARMS = "bare-arms"
    TABLE_COLORED_SLEEVES = "table-colored-sleeves"
    SLOW_CAMERA = "slow-camera"
    FLICKER = "flicker"
    OUTSIDE_ITS_ZONE = "outside-its-zone"  # as the referee proposed them
    TAKEN_FOR_OVER = "taken-for-over"  # the referee ended the hand too early
    NO_SEAT = "no-seat"  # the referee didn't find the player's layout in the deal


def circumstances(deed: Deed, production: Production, view: View) -> set[str]:
    evening, venue = production.evening, production.evening.timeline.venue
    seat = venue.players.index(deed.player)
    person, webcam = production.cast.people[seat], production.webcam
    over = [
        (index, part)
        for t in (deed.t, deed.t + SHOWS_AFTER_S)
        for index, figure in enumerate(production.cast.figures(t))
        for part in covers(figure, venue.lens, deed.place)
    ]
    here = [d for d in evening.deeds if math.dist(d.place, deed.place) < SAME_PILE_MM]
    moved_run = any(
        Habit.MOVING_RUNS in d.habits and d.player == deed.player and 0 < deed.t - d.t < DISTURBS_S
        for d in evening.deeds
    )
    plays = [other for other in here if other.act is Act.PLAY]
    races = {race.t for race in evening.hands[0].events(Race)}
    found: dict[str, bool] = {
        Habit.QUICK_RUNS: deed.act is Act.PLAY
        and any(0 < abs(play.t - deed.t) < QUICK_S for play in plays),
        Habit.MOVING_RUNS: moved_run,
        Circumstance.RACE: any(p.t in races and 0 <= deed.t - p.t <= RACE_WINDOW_S for p in plays),
        Circumstance.UNDER_A_BODY: any(not part.limb for _, part in over),
        Circumstance.UNDER_AN_ARM: any(part.limb and index != seat for index, part in over),
        Circumstance.BARE_ARMS: person.sleeves is not Sleeves.LONG,
        Circumstance.TABLE_COLORED_SLEEVES: person.matches_table,
        Circumstance.SLOW_CAMERA: webcam.fps <= SLOW_FPS,
        Circumstance.FLICKER: webcam.flicker > 0,
        Circumstance.OUTSIDE_ITS_ZONE: _outside_its_zone(deed, production, view),
    }
    touches = (d for d in here if d.act is Act.TOUCH and abs(d.t - deed.t) < DISTURBS_S)
    handling = {habit for touch in touches for habit in touch.habits & HANDLING}
    return {*deed.habits, *handling, *(name for name, present in found.items() if present)}


def _outside_its_zone(deed: Deed, production: Production, view: View) -> bool:
    place = as_viewed(deed.place, production.evening.timeline.venue, view)
    if deed.act is Act.SHED:
        zones = [seat.nertz for seat in view.table.seats if seat.name == deed.player]
        return not any(depth_inside(zone, place) > 0 for zone in zones)
    return deed.act is Act.PLAY and not view.table.in_center(place)
