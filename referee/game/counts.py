"""Each player's count from a hand's events: how likely it is, and what would settle it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from referee.game.calling import CONTESTED
from referee.game.cards import KING
from referee.game.events import (
    EVEN,
    Call,
    Doubt,
    Glimpse,
    NertzCount,
    Play,
    Spread,
    Standing,
    clock,
)
from referee.game.hand import Hand
from referee.game.questions import (
    Question,
    about_caller,
    about_nertz_pile,
    about_plays,
    chance_right,
    fewest,
)
from referee.game.reconcile import Figure, center_figures, nertz_figure
from referee.game.scoring import CALLER_UNKNOWN, Count
from referee.game.span import span_of


@dataclass(frozen=True)
class Said:
    """What people have settled, and so need not be asked."""

    recounted: frozenset[str] = frozenset()
    nertz_left: Mapping[str, int] = field(default_factory=dict)
    caller: bool = False  # or that nobody called
    start: float | None = None  # of the hand's own clock, if its video has fixed that


NOTHING_SAID = Said()


def counted(
    hand: Hand, lying: Sequence[Play], late: Sequence[Play], call: Call | None, said: Said
) -> tuple[list[Count], list[Question]]:
    start = span_of(hand, None)[0] if said.start is None else said.start
    scoring = [play for play in lying if play not in late]
    open_questions = list(about_plays(hand, lying, late, [g.play for g in hand.events(Glimpse)]))
    centers = _centers(hand, scoring, late, open_questions, start)
    piles = {player: _nertz_pile(hand, player, call, said) for player in hand.players}
    open_questions = [
        replace(q, risks={name: risk for name, risk in q.risks.items() if centers[name].risk})
        for q in open_questions
    ]
    lasts = (_last_count(hand, player, call) for player in hand.players if piles[player].risk)
    open_questions += [about_nertz_pile(count) for count in lasts if count]
    contested = [player for player, pile in piles.items() if pile.doubts == (CONTESTED,)]
    piles |= {player: replace(piles[player], doubts=()) for player in contested}
    if call and contested[1:] and not said.caller:
        open_questions.append(about_caller(call, contested))
    asked = fewest(open_questions, [p for p in hand.players if p not in said.recounted])
    kings = Counter(p.player for p in scoring if p.card.rank == KING and not p.misplay)

    def count(player: str) -> Count:
        center, nertz, chance = centers[player], piles[player], chance_right(player, open_questions)
        unmeasured = (*center.doubts, *nertz.doubts)
        if hand.rules.bonus and not nertz.value and not (call and call.by) and not said.caller:
            unmeasured += (CALLER_UNKNOWN,)
        doubts = (*unmeasured, *(q.as_doubt(start) for q in fewest(open_questions, [player])))
        chance = min(chance, EVEN) if unmeasured else chance
        notes = (*center.notes, *nertz.notes)
        return Count(player, center.value, nertz.value, kings[player], doubts, notes, chance=chance)

    return [count(player) for player in hand.players], asked


def counted_down(hand: Hand, player: str, call: Call | None) -> Figure:
    if (count := _last_count(hand, player, call)) is None:
        return Figure(hand.rules.pile_size(player), ("the Nertz pile was never seen",))
    risk = sum(chance for _, chance in count.odds)
    return Figure(count.left, (count.doubt,) if count.doubt else (), risk=risk)


def _last_count(hand: Hand, player: str, call: Call | None) -> NertzCount | None:
    counts = [count for count in hand.events(NertzCount) if count.player == player]
    in_time = [count for count in counts if not call or call.inferred or count.t <= call.t]
    if not in_time:
        return None
    last, more = in_time[-1], in_time[-1].left - counts[-1].left
    return replace(last, odds=tuple((left + more, chance) for left, chance in counts[-1].odds))


def _nertz_pile(hand: Hand, player: str, call: Call | None, said: Said) -> Figure:
    if player in said.nertz_left:
        return Figure(said.nertz_left[player])
    tallies = [tally for s in hand.events(Spread) for tally in s.tallies if tally.player == player]
    return nertz_figure(counted_down(hand, player, call), tallies)


def _centers(
    hand: Hand,
    scoring: Sequence[Play],
    late: Sequence[Play],
    questions: Sequence[Question],
    start: float,
) -> dict[str, Figure]:
    owners = Counter(play.owner for play in scoring)
    doubts = [
        (doubt.players, doubt.reason + f", at {clock(doubt.t - start)}" * doubt.timed)
        for doubt in hand.events(Doubt)
    ]
    played = {
        player: Figure(
            owners[player],
            tuple(reason for players, reason in doubts if player in players),
            risk=1 - chance_right(player, questions),
        )
        for player in hand.players
    }
    height = len(scoring) + sum(pile.card.rank for pile in hand.events(Standing))
    late_cards = Counter(play.owner or "" for play in late)
    return center_figures(played, height, late_cards, hand.events(Spread))
