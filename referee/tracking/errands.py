"""Cards carried out of a layout by hands that were then lost from sight."""

import math
from dataclasses import dataclass

from referee.table.geometry import depth_inside
from referee.table.zones import Table
from referee.tracking.tints import ALIKE
from referee.tracking.visits import Visit

REAPPEARS_WITHIN_S = 0.5
FASTEST_MM_S = 2500
SLACK_MM = 110  # where a hand went under an arm is known no better
DETOUR_MM = 30


@dataclass(frozen=True)
class Errand:
    fetch: Visit
    player: str  # whose layout it was


class Errands:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._fetches: dict[Visit, Errand] = {}  # stops in a layout, with no stop seen after them
        self._gone_under: list[Visit] = []

    def visited(self, visit: Visit) -> Visit | None:
        """Returns the hidden stop that `visit` shows to have been no stop: the hand went on."""
        self._gone_under = [
            v for v in self._gone_under if v.arrived > visit.arrived - REAPPEARS_WITHIN_S
        ]
        if visit.hidden:
            self._gone_under.append(visit)
            return None
        found_again = visit.origin is None and self._table.in_center(visit.place)
        passed = next((v for v in self._gone_under if found_again and _on_the_way(v, visit)), None)
        if passed:
            self._gone_under.remove(passed)
            visit.origin, visit.came_by = passed.origin, passed.came_by
            visit.holding_in += passed.holding_in
        if origin := visit.last_stop:
            self._fetches.pop(origin, None)
        seat = self._table.nearest_seat(visit.place)
        if depth_inside(seat.area, visit.place) > 0 and not self._table.in_center(visit.place):
            self._fetches[visit] = Errand(visit, seat.name)
        return passed

    def lost(self) -> list[Errand]:
        return [errand for fetch, errand in self._fetches.items() if fetch.takes]

    def forget(self, before: float) -> None:
        self._fetches = {v: errand for v, errand in self._fetches.items() if v.left > before}


def _on_the_way(hidden: Visit, stop: Visit) -> bool:
    # An arm that is glimpsed under another is easily traced to the wrong seat.
    glimpsed = not stop.came_by and stop.strangeness.get(hidden.player or "", 1) < ALIKE
    if not (hidden.hidden and hidden.came_by and (hidden.player == stop.player or glimpsed)):
        return False
    onward = math.dist(hidden.place, stop.place)
    straight = math.dist(hidden.came_by, stop.place)
    detour = math.dist(hidden.came_by, hidden.place) + onward - straight
    in_time = onward < SLACK_MM + FASTEST_MM_S * (stop.arrived - hidden.arrived)
    return in_time and detour < DETOUR_MM and hidden.brought > 0.5 and not hidden.holding_out
