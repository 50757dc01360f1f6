"""What each kind of film shows, as shots. Times are on the hand's clock."""

import math
from dataclasses import dataclass
from typing import TypeAlias

from referee.films.commentary import Commentary
from referee.films.moments import Moment, of_dispute
from referee.game.events import Race
from referee.ledger.report import Ruled

FPS = 30  # steady, since chat programs mishandle a rate that varies
SLOWED = 3  # times. Any slower, and a webcam's 30 frames a second look like slides
ARM_TRAVEL_S = 0.8  # an arm's way from a layout to the center, or back
LONGEST_RACE_S = 1.0  # a card that comes later than this is not waited for
HOLD_S = 2.0  # long enough to read the verdict
SCORES_S = 4.0
CALL_S = 2.0  # on each side of it
LONGEST_HAND_S = 3600.0  # an imported hand may claim any length
HIGHLIGHTS_S = 32.0  # about half a minute, in whole shots
MOST_RACES = 3  # before the runs get their turn
RUN_S = 4.0  # within which one player's cards make a run

Span: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class CloseUp:
    """Slowed, with a hold on the frame that decides it."""

    moment: Moment
    start: float
    stop: float

    @property
    def times(self) -> list[float]:
        """What each frame of the film shows."""
        t = self.moment.t
        before, after = _ticks(self.start, t, SLOWED), _ticks(t, self.stop, SLOWED)
        return [*before, *[t] * round(HOLD_S * FPS), *after]


@dataclass(frozen=True)
class Wide:
    """The whole table, at its natural speed."""

    commentary: Commentary
    start: float
    stop: float
    headline: str = ""

    @property
    def times(self) -> list[float]:
        return _ticks(self.start, self.stop)


@dataclass(frozen=True)
class Ending:
    """The scores, over one frame."""

    commentary: Commentary
    t: float

    @property
    def times(self) -> list[float]:
        return [self.t] * round(SCORES_S * FPS)


Shot: TypeAlias = CloseUp | Wide | Ending


def close_up(
    moment: Moment, kept: Span = (0.0, math.inf), after_s: float = ARM_TRAVEL_S
) -> CloseUp:
    """`kept` is the stretch of which there is footage."""
    stop = moment.t + min(moment.lasts_s, LONGEST_RACE_S) + after_s
    return CloseUp(moment, max(moment.t - ARM_TRAVEL_S, kept[0]), min(stop, kept[1]))


def whole_hand(commentary: Commentary, kept: Span) -> list[Shot]:
    """It leaves out the counting, unless the footage holds nothing else."""
    stop = min(max(commentary.end, kept[0]) + CALL_S, kept[1], kept[0] + LONGEST_HAND_S)
    return [Wide(commentary, kept[0], stop), Ending(commentary, stop)]


def highlights(commentary: Commentary, hand: Ruled, kept: Span) -> list[Shot]:
    """The races, closest first, then the quick runs, the call and the scores."""
    call = _within(commentary, commentary.end - CALL_S, commentary.end + CALL_S, kept)
    closing: list[Shot] = [call, Ending(commentary, call.stop)]
    races: list[Shot] = [
        close_up(of_dispute(race, hand.rulings.get(race)), kept, ARM_TRAVEL_S / 3)
        for race in sorted(hand.report.races, key=_closeness)
        if kept[0] <= race.t <= kept[1]
    ]
    runs = _runs(commentary, kept, call)
    chosen, room = [], HIGHLIGHTS_S * FPS - sum(len(shot.times) for shot in closing)
    for shot in (*races[:MOST_RACES], *runs, *races[MOST_RACES:]):
        if len(shot.times) <= room:
            chosen.append(shot)
            room -= len(shot.times)
    return [*(shot for shot in (*races, *runs) if shot in chosen), *closing]


def _closeness(race: Race) -> float:
    if race.first is None:
        return 0
    return math.inf if race.margin_ms is None else race.margin_ms


def _runs(commentary: Commentary, kept: Span, call: Wide) -> list[Wide]:
    """The most cards first, and then the quickest. None overlaps another, or the call."""
    plays = [p for p in commentary.plays if len(p.players) == 1 and kept[0] <= p.t <= kept[1]]
    runs = [
        [play for play in plays if play.players == first.players and 0 <= play.t - first.t <= RUN_S]
        for first in plays
    ]
    shots = [call]
    for run in sorted(runs, key=lambda run: (-len(run), run[-1].t - run[0].t)):
        seconds = max(1, math.ceil(run[-1].t - run[0].t))
        headline = f"{run[0].players[0]}: {len(run)} cards in {seconds} second{'s' * (seconds > 1)}"
        shot = _within(
            commentary, run[0].t - ARM_TRAVEL_S, run[-1].t + ARM_TRAVEL_S, kept, headline
        )
        if run[1:] and all(shot.stop <= old.start or old.stop <= shot.start for old in shots):
            shots.append(shot)
    return shots[1:]


def _within(
    commentary: Commentary, start: float, stop: float, kept: Span, headline: str = ""
) -> Wide:
    start, stop = (min(max(t, kept[0]), kept[1]) for t in (start, stop))
    return Wide(commentary, start, stop, headline)


def _ticks(start: float, stop: float, slowed: int = 1) -> list[float]:
    rate = FPS * slowed
    return [start + tick / rate for tick in range(round((stop - start) * rate))]
