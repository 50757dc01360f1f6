"""The count of the spread, set against the count of the play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.events import SURE, Spread, Tally

MOST_MISSED = 2  # a countdown is seldom further off; an untidy pile may show only a few cards


@dataclass(frozen=True)
class Figure:
    """One number of a player's score, with what there is to say about it."""

    value: int
    doubts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    risk: float = 0.0  # that it is wrong, by the inference. None is left once a spread has decided

    @property
    def doubted(self) -> bool:
        return bool(self.doubts) or self.risk > 1 - SURE


def center_figures(
    played: dict[str, Figure], height: int, late: Counter[str], spreads: Sequence[Spread]
) -> dict[str, Figure]:
    """`height` is the number of cards on the piles that count; `late` ones may be there too."""
    spreads = [spread for spread in spreads if spread.total]
    if not spreads:
        return played
    whole = {height, height + late.total()}
    spread = max(reversed(spreads), key=lambda s: (s.total in whole, s.total))
    counted = {
        tally.player: tally.center - (late[tally.player] if spread.total > height else 0)
        for tally in spread.tallies
    }
    adds_up = spread.total in whole
    differing = [t for t in spread.tallies if counted[t.player] != played[t.player].value]
    # Where some backs were hard to count, the right total may be two errors that cancel.
    hard = next((tally.center_doubt for tally in differing if tally.center_doubt), None)
    moved = sum(max(0, counted[t.player] - played[t.player].value) for t in differing)
    outweighed = moved > 1 and not any(played[t.player].doubted for t in differing)
    uncredited = height - sum(figure.value for figure in played.values())

    def figure(tally: Tally) -> Figure:
        own, backs = played[tally.player], counted[tally.player]
        doubt = tally.center_doubt or (hard if tally in differing else None)
        if adds_up and tally in differing and tally.lookalikes:
            return _among_lookalikes(tally, played, counted)
        if adds_up and tally in differing and doubt and outweighed:
            return Figure(own.value, (_clash(own, backs), doubt))
        if spread.total < height and 0 < backs - own.value <= uncredited and not tally.center_doubt:
            return Figure(backs, (*own.doubts, _clash(own, backs)))
        return _center(own, backs, doubt, spread, adds_up, height)

    return {tally.player: figure(tally) for tally in spread.tallies}


def _clash(played: Figure, counted: int) -> str:
    return f"{counted} backs were counted in the center, but {played.value} plays were seen"


def _among_lookalikes(tally: Tally, played: dict[str, Figure], counted: dict[str, int]) -> Figure:
    """Backs that look alike tell how many cards their decks have in all; clear plays tell whose."""
    decks = [name for name in played if name in (tally.player, *tally.lookalikes)]
    own, backs = played[tally.player], counted[tally.player]
    agree = sum(counted[name] - played[name].value for name in decks) == 0
    doubts = Counter(doubt for name in decks for doubt in set(played[name].doubts))
    risky = sum(played[name].risk > 1 - SURE for name in decks)
    clear = max([risky, *doubts.values()]) < 2  # the sum settles a doubt of one deck alone
    reason = f"the backs of {' and '.join(decks)} look alike; count them by hand"
    return Figure(own.value if agree and clear else backs, (_clash(own, backs), reason))


def _center(
    played: Figure, counted: int, doubt: str | None, spread: Spread, whole: bool, height: int
) -> Figure:
    clash = _clash(played, counted)
    if whole and counted == played.value:
        return played if doubt else Figure(counted)
    if whole and not (spread.unknown and counted < played.value):
        return Figure(counted, (clash, doubt)) if doubt else Figure(counted, (), (clash,))
    if counted == played.value:
        return played
    totals = f"the spread has {spread.total} cards and the piles had {height}"
    if spread.total > height:
        return Figure(played.value if doubt else counted, (f"{clash}; {totals}",))
    if counted > played.value:
        return Figure(played.value, (*played.doubts, f"{clash}; {totals}"))
    return replace(played, notes=(f"the spread was not used: {clash}; {totals}",))


def nertz_figure(counted_down: Figure, tallies: Sequence[Tally]) -> Figure:
    """A zone with one card or none tells little: the pile may be squared up, or swept away."""
    slid_out = [tally for tally in tallies if tally.nertz_left > 1]
    if not slid_out or not (counted_down.value or counted_down.doubted):
        return counted_down
    tally = max(slid_out, key=lambda t: (t.nertz_left, not t.nertz_doubt))
    if tally.nertz_left == counted_down.value:
        return Figure(counted_down.value)
    clash = (
        f"the Nertz pile shows {tally.nertz_left} cards, "
        f"but was counted down to {counted_down.value}"
    )
    if tally.nertz_doubt:
        return Figure(counted_down.value, (clash, tally.nertz_doubt))
    if counted_down.doubted:
        partly = tally.nertz_left < counted_down.value - MOST_MISSED
        return (
            Figure(tally.nertz_left, (clash,)) if partly else Figure(tally.nertz_left, (), (clash,))
        )
    return Figure(max(tally.nertz_left, counted_down.value), (clash,))
