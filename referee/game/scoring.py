"""Counts into points."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from referee.errors import BadInputError
from referee.game.events import EVEN, SURE, Spread, Tally
from referee.game.names import check_different, check_name, find_player, name_key
from referee.game.rules import DECK_SIZE, MOST_PLAYERS, HouseRules

# How many points a score may be off, with chances.
Swings: TypeAlias = tuple[tuple[int, float], ...]

CALLER_UNKNOWN = "the Nertz pile is empty, but it is not known who called"


@dataclass(frozen=True)
class Count:
    player: str
    center: int
    nertz_left: int
    kings: int = 0
    doubts: tuple[str, ...] = ()  # each says where to look
    notes: tuple[str, ...] = ()  # worth showing, but no reason for doubt
    forfeit: int = 0  # points that the table took off for fouls
    chance: float = 1.0  # that the figures are right, as far as the doubts have a measure
    swings: Swings = ()


class More(NamedTuple):
    """What is added to a count."""

    center: int = 0
    nertz_left: int = 0
    forfeit: int = 0


@dataclass(frozen=True)
class Score:
    count: Count
    points: int
    net: bool = False  # only the points are known, and the count is empty

    @property
    def center(self) -> int | None:
        return None if self.net else self.count.center

    @property
    def nertz_left(self) -> int | None:
        return None if self.net else self.count.nertz_left

    @property
    def probability(self) -> float:
        """That it is right. A doubt that has no measure makes it even odds."""
        chance = self.count.chance
        return EVEN if self.count.doubts and chance >= SURE else chance

    @property
    def sure(self) -> bool:
        return self.probability >= SURE

    @property
    def swings(self) -> Swings:
        """None if it is sure. A doubt that has no measure of its size is of a card or two."""
        if self.sure:
            return ()
        measured = self.count.swings or ((0, 1.0),)
        beyond = max(0.0, dict(measured).get(0, 0) - self.probability) / 4
        return (*measured, *((points, beyond) for points in (-2, -1, 1, 2) if beyond))


def score(count: Count, rules: HouseRules, caller: str | None) -> Score:
    earned_bonus = count.player == caller and count.nertz_left == 0
    points = (
        count.center
        - rules.penalty * count.nertz_left
        + rules.king_bonus * count.kings
        + rules.bonus * earned_bonus
        - count.forfeit
    )
    return Score(count, points)


def score_counts(counts: Sequence[Count], rules: HouseRules, caller: str | None) -> list[Score]:
    """Score counts that people typed, refusing any that no hand could have ended with."""
    check_players([count.player for count in counts], rules)
    for count in counts:
        if problem := impossibility(count, rules):
            raise BadInputError(problem)
    if caller is not None:
        caller = find_player(caller, [count.player for count in counts])
        check_caller(next(count for count in counts if count.player == caller))
    return [score(count, rules, caller) for count in counts]


def score_spread(
    spread: Spread, rules: HouseRules, caller: str | None, told: Mapping[str, int] | None = None
) -> list[Score]:
    """With no `caller` named, it is whoever alone has no Nertz cards left.

    `told` are the Nertz piles that people counted themselves.
    """
    told = told or {}
    tallies = [
        replace(tally, nertz_left=told[tally.player], nertz_doubt=None, nertz_chance=1.0)
        if tally.player in told
        else tally
        for tally in spread.tallies
    ]
    emptied = [tally.player for tally in tallies if tally.nertz_left == 0]
    assumed = caller or (emptied[0] if len(emptied) == 1 else None)
    scores = []
    for tally in tallies:
        count = _count_of(tally)
        doubts = [impossibility(count, rules)]
        if tally.player in emptied and tally.player not in (assumed, *told):
            doubts.append("no Nertz pile shows; slide it out in its zone, or name the caller")
        elif tally.player in emptied and rules.bonus and not assumed:
            doubts.append(CALLER_UNKNOWN)
        if rules.king_bonus and tally.center and tally.kings is None:
            doubts.append("backs don't show who played the kings; add their bonus")
        if more := tuple(filter(None, doubts)):
            count = replace(count, doubts=count.doubts + more, chance=min(count.chance, EVEN))
        scores.append(score(count, rules, assumed))
    return scores


def _count_of(tally: Tally) -> Count:
    parts = (tally.center_chance, tally.center_doubt), (tally.nertz_chance, tally.nertz_doubt)
    chance = min(
        math.prod(1.0 if chance is None else chance for chance, _ in parts),
        *(EVEN if doubt else SURE for chance, doubt in parts if chance is None),
        1.0,
    )
    doubts = tuple(doubt for _, doubt in parts if doubt and chance < SURE)
    return Count(
        tally.player, tally.center, tally.nertz_left, tally.kings or 0, doubts, chance=chance
    )


def impossibility(count: Count, rules: HouseRules) -> str | None:
    name, size = count.player, rules.pile_size(count.player)
    if min(count.center, count.nertz_left, count.kings) < 0:
        return f"{name} can't have a negative count"
    if count.nertz_left > size:
        return f"{name} can't have {count.nertz_left} left of a Nertz pile of {size}"
    if count.center + count.nertz_left > DECK_SIZE:
        return f"{name} has {count.center + count.nertz_left} cards, but a deck has {DECK_SIZE}"
    if count.kings > min(4, count.center):
        return f"{name} can't have {count.kings} kings among {count.center} center cards"
    return None


def check_net(player: str, points: int, rules: HouseRules) -> None:
    least = -rules.penalty * rules.pile_size(player)
    most = DECK_SIZE + rules.bonus + 4 * rules.king_bonus
    if not least <= points <= most:
        raise BadInputError(
            f"{player} can't score {points}: by these rules, a hand gives from {least} to {most}"
        )


def check_caller(count: Count) -> None:
    if count.nertz_left:
        cards = "1 Nertz card" if count.nertz_left == 1 else f"{count.nertz_left} Nertz cards"
        raise BadInputError(f"{count.player} can't be the caller with {cards} left")


def check_seats(names: Sequence[str], most: int = MOST_PLAYERS) -> None:
    """What holds for stored players too, who may be two spellings of one name."""
    if not 1 <= len(names) <= most:
        raise BadInputError(f"a table has 1 to {most} players, not {len(names)}")
    folded = [name.casefold() for name in names]
    for name in names:
        check_name(name)
        if folded.count(name.casefold()) > 1:
            raise BadInputError(f"two players are named {name}")


def check_players(names: Sequence[str], rules: HouseRules | None = None) -> None:
    check_seats(names)
    check_different(names)
    for name in rules.handicaps if rules else ():
        if name_key(name) not in map(name_key, names):
            raise BadInputError(f"the rules give a handicap to {name}, who is not at the table")
