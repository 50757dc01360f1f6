"""Each landing is heard once, after the second look at it. Its verdict then stands."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from referee.game.calling import DEAD_HEAT_S
from referee.game.cards import Card
from referee.game.decisions import Anchor
from referee.game.events import Play, Race, RacingArm
from referee.game.rules import RACE_WINDOW_S, CloseRace, HouseRules
from referee.table.geometry import Point, Points
from referee.table.observations import FoundArm
from referee.tracking.arrivals import Arrival
from referee.tracking.evidence import Evidence
from referee.tracking.hearings import Hearing
from referee.tracking.races import verdict
from referee.tracking.second_looks import SecondLooks
from referee.tracking.weights import Weights

PATH_S = (-0.8, 1.4)  # from the landing: as much as a replay shows
PATH_STEP_S = 0.06
DETOUR_MM = 150  # by way of either end of a layout


class Verdicts:
    def __init__(self, evidence: Evidence, weights: Weights, looks: SecondLooks) -> None:
        self._evidence, self._weights, self._looks = evidence, weights, looks
        self._heard: dict[Card, list[Play]] = defaultdict(list)
        self._races: list[Race] = []
        self.hearings: list[Hearing] = []

    def events(self, arrivals: Mapping[Play, Arrival], rules: HouseRules) -> Iterator[Play | Race]:
        """The races so far, and a second play for each in which both cards stayed."""
        both_may_stay = rules.close_race == CloseRace.BOTH_STAY
        for play in sorted(arrivals, key=lambda play: play.t):
            heard = self._heard[play.card]
            if play in heard or play.misplay or not self._looks.is_due(play):
                continue
            if not Anchor.of(play).among(heard):
                heard.append(play)
                near = (p for p in arrivals if abs(p.t - play.t) < 2 * RACE_WINDOW_S)
                others, look = [p for p in near if p is not play], self._looks.at(play)
                self._hear(Hearing(play, arrivals[play], others, look, both_may_stay))
        for race in self._races:
            won = Anchor.of(race).among(arrivals)
            yield replace(race, pile=won.pile) if won else race  # piles may be numbered anew
            if won and both_may_stay and (second := _also_stayed(race, won, arrivals[won])):
                yield replace(won, t=won.t + 0.001, player=second, lender=None, odds=())

    def _hear(self, hearing: Hearing) -> None:
        self.hearings.append(hearing)
        if race := verdict(hearing, self._weights):
            arms = (RacingArm(player, self._path(player, race)) for player in race.players)
            self._races.append(replace(race, arms=tuple(arm for arm in arms if arm.path)))

    def _path(self, player: str, race: Race) -> tuple[tuple[float, float, float], ...]:
        """Of their hand that is on its way to the pile. No one track will do, since hands meet."""
        table, (start, end) = self._evidence.table, (race.t + by for by in PATH_S)
        seat = table.seats[table.players.index(player)].area.mean(0)
        steps: dict[int, list[tuple[float, float, Point]]] = defaultdict(list)
        for track in self._evidence.arms.during(start, end):
            for t, arm in ((track.times[i], track.arms[i]) for i in track.between(start, end)):
                if track.seats(t).get(player, 0) > 0.5 and _is_reaching(arm, seat, race.place):
                    steps[int(t / PATH_STEP_S)].append((math.dist(arm.tip, race.place), t, arm.tip))
        nearest = (min(steps[step]) for step in sorted(steps))
        return tuple((round(t, 3), round(x), round(y)) for _, t, (x, y) in nearest)


def _is_reaching(arm: FoundArm, seat: Points, pile: Point) -> bool:
    detour_mm = math.dist(seat, arm.tip) + math.dist(arm.tip, pile) - math.dist(seat, pile)
    return detour_mm < DETOUR_MM and float((pile - seat) @ arm.heading) > 0


def _also_stayed(race: Race, play: Play, arrival: Arrival) -> str | None:
    """The other player of a dead heat, unless they were seen to take their card back."""
    second = next(name for name in race.players if name != play.player)
    taken = max(arrival.signs[second].get(sign, 0) for sign in ("kept", "carried_off")) > 0.5
    dead_heat = race.margin_ms is not None and race.margin_ms <= 1000 * DEAD_HEAT_S
    return second if dead_heat and not taken else None
