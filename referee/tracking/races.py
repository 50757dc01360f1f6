"""Whether another player also tried to lay a card, and who was first."""

import bisect
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.game.events import Play, Race
from referee.game.rules import RACE_WINDOW_S, CloseRace, HouseRules
from referee.tracking.arrivals import Arrival, own_reach
from referee.tracking.reaches import LATE_S, TIMING_S, TOSS_MM, Reach, bell
from referee.tracking.stays import HELD_MM
from referee.tracking.weights import Signs, Weights, weighed

AGAINST_THE_CARD = 2  # times the uncertainty, to say that the card which stayed came second
CARD_SIGNS = ("just_left", "lifted", "put_back", "carried_in", "carried_off")
ARM_SEEN = 0.05


@dataclass(frozen=True)
class Rival:
    player: str
    reach: Reach | None
    signs: Signs


def with_neighbours(plays: Iterable[Play]) -> Iterator[tuple[Play, tuple[Play, ...]]]:
    """Each play, and those that came about the same time."""
    ordered = sorted(plays, key=lambda play: play.t)
    times = [play.t for play in ordered]
    for play in ordered:
        first, last = (bisect.bisect(times, play.t + by * RACE_WINDOW_S) for by in (-2, 2))
        yield play, tuple(ordered[first:last])


def rivals(play: Play, arrival: Arrival, others: Sequence[Play]) -> Iterator[Rival]:
    """A reach that laid one of the `others` is no sign of a race.

    Two arms that meet may be traced to one seat, so a second reach also counts for its side.
    """
    own = own_reach(arrival, play.player)
    for player, said in arrival.signs.items():
        if player != play.player:
            laid = [other.t for other in others if other.player == player]
            tries = {
                reach: _tried(reach, play.t, laid)
                * max(reach.seats.get(player, 0), (reach is not own) * reach.sides.get(player, 0))
                for reach in arrival.came
            }
            signs = {sign: said.get(sign, 0.0) for sign in CARD_SIGNS} | {"base": 1.0}
            signs["had_it_out"] = min(signs["just_left"], signs["put_back"])
            for sign, scale_mm in (("came_near", TOSS_MM), ("touched", HELD_MM / 2)):
                fits = (fit * bell(reach.nearest_mm, scale_mm) for reach, fit in tries.items())
                signs[sign] = max(fits, default=0.0)
            fits_toss = {r: fit * bell(r.nearest_mm, TOSS_MM) for r, fit in tries.items()}
            good = (
                r for r, fit in fits_toss.items() if fit > max(ARM_SEEN, signs["came_near"] / 2)
            )
            first = min(good, key=lambda reach: reach.arrived, default=None)
            signs["late"] = max(0.0, first.arrived - play.t) / RACE_WINDOW_S if first else 0.0
            yield Rival(player, first, signs)


def _tried(reach: Reach, t: float, laid: Sequence[float]) -> float:
    """From 0 to 1: whether it was in time to race, and laid no other card."""
    in_time = bell(t - reach.left, LATE_S) * bell(reach.arrived - t - RACE_WINDOW_S, LATE_S)
    spent = max((bell(abs(reach.arrived - other), LATE_S) for other in laid), default=0)
    return in_time * (1 - spent)


def race_for(
    play: Play, arrival: Arrival, others: Sequence[Play], rules: HouseRules, weights: Weights
) -> list[Play | Race]:
    """The race, if there was one, and a second play if both cards stayed."""
    may_stay = rules.close_race == CloseRace.BOTH_STAY
    came: dict[str, Reach | None] = {}
    for rival in rivals(play, arrival, others):
        stayed = may_stay * arrival.signs[rival.player].get("just_left_for_good", 0.0)
        as_if_lost = {sign: max(stayed, rival.signs[sign]) for sign in ("put_back", "had_it_out")}
        if weighed({**rival.signs, **as_if_lost}, weights.racing) > 0:
            came[rival.player] = rival.reach
    if not came or play.player is None or play.misplay:
        return []
    race = _verdict(play, play.player, arrival, came)
    second = next(name for name in race.players if name != play.player)
    took_it_back = max(arrival.signs[second].get(sign, 0) for sign in ("kept", "carried_off")) > 0.5
    if may_stay and race.first is None and race.margin_ms is not None and not took_it_back:
        return [race, replace(play, t=play.t + 0.001, player=second, lender=None, odds=())]
    return [race]


def _verdict(play: Play, player: str, arrival: Arrival, came: Mapping[str, Reach | None]) -> Race:
    """The card that stayed is taken to be first, unless its like lay there before its arm came."""
    window = arrival.window
    times = {name: max(r.arrived, window.earliest) for name, r in came.items() if r}
    untimed = [name for name in came if name not in times]
    race = Race(play.t, play.pile, play.card, (player, *untimed), None, None, place=play.place)
    if not times:
        return race
    rival = min(times, key=times.__getitem__)
    rival_error = min(r.uncertainty_s for name, r in came.items() if r and name == rival)
    own = max(
        arrival.came,
        key=lambda r: r.seats.get(player, 0) * _tried(r, play.t, ()) * bell(r.nearest_mm, TOSS_MM),
    )
    if own.seats.get(player, 0) > 0.5 and not own_reach(arrival, player):
        lead = own.arrived - max(times[rival], window.latest)
        overtaken = lead > AGAINST_THE_CARD * math.hypot(own.uncertainty_s, rival_error)
    else:
        overtaken = False
    alike = own.nearest_mm < HELD_MM and abs(own.arrived - play.t) < LATE_S  # so not tossed
    times[player] = own.arrived if overtaken or alike else play.t
    own_error = min(own.uncertainty_s, max(TIMING_S, (window.latest - window.earliest) / 2))
    lead, uncertainty = times[rival] - times[player], math.hypot(own_error, rival_error)
    return replace(
        race,
        t=round(min(times.values()), 3),
        players=(*sorted(times, key=times.__getitem__), *untimed),
        first=rival if overtaken else player if lead > uncertainty else None,
        margin_ms=round(1000 * abs(lead)),
        uncertainty_ms=round(1000 * max(uncertainty, -lead * (not overtaken))),
        wrong_card_stayed=overtaken,
    )
