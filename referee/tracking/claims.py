"""Which of the hands that came to a pile laid its new cards, and who else may have."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.game.cards import Card
from referee.game.rules import RACE_WINDOW_S
from referee.tracking.credit import Approach

FIRST_COMER_ODDS = 1.5  # the first card to arrive usually stays
CLEAR_ODDS = 2.0
NO_HAND_ODDS = -6.0
KEPT_ODDS = 3.0
NOWHERE_ODDS = 1.0
SPENT_ODDS = 6.0  # against a card that the player's deck has surely put on another pile

Spent: TypeAlias = Collection[tuple[str | None, Card]]  # owners and cards


@dataclass(frozen=True)
class Claim:
    card: Card
    approach: Approach | None
    rivals: Sequence[Approach] = ()  # other players' hands that fit nearly as well
    lead: float = 0.0  # in log odds, over the best hand that is left without a card


def claims(
    cards: Sequence[Card], approaches: Sequence[Approach], unseen_at: float, spent: Spent
) -> list[Claim]:
    """One for each of `cards`. A card that no hand was seen to lay is put at `unseen_at`."""
    offers = [approach.t for approach in approaches if approach.offered]

    def odds_of(approach: Approach) -> float:
        ahead = sum(
            approach.t - RACE_WINDOW_S < t < approach.t - approach.visit.uncertainty_s
            for t in offers
        )
        barred = all((_holder(approach, card, spent).owner, card) in spent for card in cards)
        against = FIRST_COMER_ODDS * (ahead >= len(cards)) + SPENT_ODDS * barred
        against += KEPT_ODDS * approach.kept + NOWHERE_ODDS * approach.from_nowhere
        return approach.laid - against

    odds = {approach: odds_of(approach) for approach in approaches}
    ranked = sorted(approaches, key=odds.__getitem__, reverse=True)
    chosen: list[Approach | None] = [*ranked[: len(cards)], *[None] * (len(cards) - len(ranked))]
    chosen.sort(key=lambda approach: approach.t if approach else unseen_at)

    def claim(card: Card, approach: Approach) -> Claim:
        holder = _holder(approach, card, spent)
        close = (
            _holder(a, card, spent)
            for a in ranked[len(cards) :]
            if odds[a] > odds[approach] - CLEAR_ODDS
            or (
                a.visit.hidden
                and a.visit.brought > 0.5 >= a.visit.took
                and not approach.visit.leaves
            )
        )
        rivals = [a for a in close if a.player != holder.player and (a.owner, card) not in spent]
        runner_up = max([NO_HAND_ODDS, *(odds[a] for a in ranked[len(cards) :])])
        return Claim(card, holder, rivals, odds[approach] - runner_up)

    return [
        claim(card, approach) if approach else Claim(card, None)
        for card, approach in zip(cards, chosen, strict=True)
    ]


def _holder(approach: Approach, card: Card, spent: Spent) -> Approach:
    """A deck has each card once, which may tell which of two players a hand was."""
    one, other = ((name, card) in spent for name in (approach.player, approach.other_player))
    if approach.other_player is None or one == other:
        return approach
    return replace(
        approach, player=approach.other_player if one else approach.player, other_player=None
    )
