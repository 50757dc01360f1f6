"""A report set against the truth of the same hand."""

import itertools
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from scipy.stats.contingency import crosstab

from referee.game.events import SURE, FoulKind, Play, Race
from referee.game.report import Foul, Report
from referee.game.scoring import Score
from referee.lab.evaluation.results import HandResult
from referee.lab.unfilmed.pairing import best_pairs

E = TypeVar("E", Play, Race, Foul)
PLAY_WINDOW_S = 0.5
EVENT_WINDOW_S = 1.0
CALL_WINDOW_S = 1.5
CLEAR_MARGIN_MS = 100
PROBABILITY_BANDS = (SURE, 0.9, 0.5, 0.0)


def _same_card(one: E, other: E) -> bool:
    return one.card == other.card


def _same_race(one: Race, other: Race) -> bool:
    return one.card == other.card and len({*one.players} & {*other.players}) > 1


def _same_foul(one: Foul, other: Foul) -> bool:
    """Of two cards that land at once, either may be named."""
    if one.kind == other.kind == FoulKind.BOTH_HANDS:
        return one.player == other.player
    return (one.kind, one.card) == (other.kind, other.card)


@dataclass
class Tallies:
    """Counts that add up over hands, errors in milliseconds, and a line for each miss."""

    counts: Counter[str] = field(default_factory=Counter)
    time_errors: list[float] = field(default_factory=list)
    margin_errors: list[float] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    hands: list[HandResult] = field(default_factory=list)

    def add(self, other: "Tallies") -> None:
        self.counts.update(other.counts)
        self.time_errors += other.time_errors
        self.margin_errors += other.margin_errors
        self.misses += other.misses
        self.hands += other.hands

    def figures(self) -> dict[str, int]:
        errors = {"time": self.time_errors, "margin": self.margin_errors}
        medians = {f"median_{n}_error_ms": statistics.median(ms) for n, ms in errors.items() if ms}
        return {name: round(value) for name, value in sorted({**self.counts, **medians}.items())}

    def check(self, name: str, passed: bool, miss: str) -> None:
        self.counts[name] += passed
        if not passed:
            self.misses.append(miss)

    def pair(
        self,
        name: str,
        truth: Sequence[E],
        seen: Sequence[E],
        window_s: float,
        same: Callable[[E, E], bool] = _same_card,
    ) -> list[tuple[E, E]]:
        pairs = paired(truth, seen, window_s, same)
        self.counts.update(
            {name: len(truth), f"{name}_found": len(pairs), f"{name}_false": len(seen) - len(pairs)}
        )
        self.misses += [f"missed {_brief(e)}" for i, e in enumerate(truth) if i not in pairs]
        self.misses += [f"false {_brief(e)}" for j, e in enumerate(seen) if j not in pairs.values()]
        return [(truth[i], seen[j]) for i, j in pairs.items()]

    def check_scores(self, name: str, truth: Sequence[Score], seen: Sequence[Score]) -> None:
        """A player who got no score has a wrong one, and was not told that it is sure."""
        given, wrong = {score.count.player: score for score in seen}, wrong_counts(truth, seen)
        for player in (score.count.player for score in truth):
            score, right = given.get(player), player not in wrong
            sure = bool(score and score.sure)
            band = next(b for b in PROBABILITY_BANDS if (score.probability if score else 0) >= b)
            self.counts.update(
                {
                    f"{name}_wrong_but_sure": int(sure and not right),
                    f"{name}_scores": 1,
                    f"{name}_scores_exact": int(right),
                    f"{name}_unsure": int(not sure),
                    f"{name}_given_from_{band}": 1,
                    f"{name}_right_from_{band}": int(right),
                }
            )
        self.check(f"{name}_exact", not wrong, f"{name}: {wrong}")


def wrong_counts(truth: Sequence[Score], seen: Sequence[Score]) -> dict[str, str]:
    """By player, as center cards and Nertz cards."""
    true, given = (
        {s.count.player: (s.count.center, s.count.nertz_left) for s in scores}
        for scores in (truth, seen)
    )
    return {p: f"{given.get(p)} for {true[p]}" for p in true if given.get(p) != true[p]}


def paired(
    truth: Sequence[E],
    seen: Sequence[E],
    window_s: float,
    same: Callable[[E, E], bool] = _same_card,
) -> dict[int, int]:
    """Indices. Two players may lay one ace at once, so the player counts before the time.

    First come the most pairs of the same player, then the most pairs, and then the nearest times.
    """
    worth, outweighing = np.zeros((len(truth), len(seen))), len(truth) + 1
    for (i, a), (j, b) in itertools.product(enumerate(truth), enumerate(seen)):
        if abs(a.t - b.t) <= window_s and same(a, b):
            off = ((a.t - b.t) / window_s) ** 2
            worth[i, j] = outweighing * (_who(a) == _who(b)) + 1 - off / outweighing
    return best_pairs(worth)


def _who(event: Play | Race | Foul) -> tuple[str, ...] | str | None:
    return event.players if isinstance(event, Race) else event.player


def _brief(event: Play | Race | Foul) -> str:
    what = event.kind if isinstance(event, Foul) else type(event).__name__.lower()
    return f"{what} {event.card} on pile {event.pile} at {event.t:.2f} s by {_who(event)}"


def _on_the_right_pile(plays: Sequence[tuple[Play, Play]]) -> int:
    """The referee numbers the piles in its own way, so each is first paired with a true one."""
    if not plays:
        return 0
    shared = crosstab([a.pile for a, _ in plays], [b.pile for _, b in plays]).count
    return sum(int(shared[pair]) for pair in best_pairs(shared).items())


def compare(truth: Report, at_call: Report, final: Report) -> Tallies:
    tallies = Tallies(Counter(hands=1))
    plays = tallies.pair("plays", truth.plays, final.plays, PLAY_WINDOW_S)
    tallies.counts["right_pile"] = _on_the_right_pile(plays)
    for a, b in plays:
        tallies.check("right_player", a.player == b.player, f"{_brief(a)} went to {b.player}")
        tallies.time_errors.append(1000 * abs(a.t - b.t))
    races = tallies.pair("races", truth.races, final.races, EVENT_WINDOW_S, _same_race)
    tallies.counts["clear_races"] = sum((r.margin_ms or 0) >= CLEAR_MARGIN_MS for r in truth.races)
    for true_race, race in races:
        clear = (true_race.margin_ms or 0) >= CLEAR_MARGIN_MS
        tallies.counts["clear_races_right"] += clear and race.first == true_race.first
        tallies.check(
            "verdicts_not_wrong",
            race.first in (None, true_race.first),
            f"wrong verdict: {_brief(race)}",
        )
        if race.margin_ms is not None and true_race.margin_ms is not None:
            way = 1 if race.players[0] == true_race.players[0] else -1
            error = abs(true_race.margin_ms - way * race.margin_ms)
            tallies.margin_errors.append(error)
            tallies.counts.update(races_timed=1, margins_within=error <= (race.uncertainty_ms or 0))
    tallies.pair("fouls", truth.fouls, final.fouls, EVENT_WINDOW_S, _same_foul)
    tallies.check_scores("at_call", truth.scores, at_call.scores)
    tallies.check_scores("after_spread", truth.scores, final.scores)
    given = {score.count.player: score.count for score in at_call.scores}
    counts = [(s.count, given[s.count.player]) for s in truth.scores if s.count.player in given]
    tallies.counts.update(
        centers_right=sum(true.center == count.center for true, count in counts),
        nertz_piles_right=sum(true.nertz_left == count.nertz_left for true, count in counts),
    )
    call, called = truth.call, final.call
    right = call == called or bool(
        call and called and call.by == called.by and abs(call.t - called.t) <= CALL_WINDOW_S
    )
    tallies.check("call_right", right, f"call {called} for {call}")
    return tallies
