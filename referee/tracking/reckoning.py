"""From places that may hold a card to a count, the chance that it is right, and what to check."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from referee.game.events import SURE
from referee.table.observations import SpreadCard, Trouble

HIDDEN_CARDS = 6  # about as many as lie in a pile, or under an arm
MISJUDGED = 0.15  # of the backs that match no deck, those that are some player's after all
WIDER = "spread that row wider"
ADVICE = {
    Trouble.FAINT: "the backs are hard to count {}; " + WIDER,
    Trouble.GLARE: "glare hides the backs {}; turn the flash off, or move the lamp or the camera",
    Trouble.STUCK: "two cards may be stuck together {}; slide them apart",
    Trouble.PILE: "a pile may lie squared up {}; slide it out, or move it away",
    Trouble.COVERED: "an arm or something else covers cards {}; move it away",
    Trouble.CUT_OFF: "cards run out of the picture {}; step back, or move them",
    Trouble.UNREAD: "some backs can't be counted {}; slide them into a row, or move them away",
    Trouble.REPEATED: "the cards {} may be in another photo too; take one photo of them all",
}


@dataclass(frozen=True)
class Reckoning:
    count: int
    chance: float  # that it is right
    doubted: tuple[SpreadCard, ...] = ()  # the worst first. But for these, it would be sure


def deck_reckoned(cards: Sequence[SpreadCard], player: str, players: int) -> Reckoning:
    """A card that matches no deck, or doesn't show, could be anyone's."""

    def share(card: SpreadCard) -> float:
        if not card.trouble.shows:
            return 1 - (1 - 1 / players) ** (1 if card.trouble == Trouble.STUCK else HIDDEN_CARDS)
        anyones = max(0, 1 - sum(card.decks.values())) * (MISJUDGED if card.face_down else 1)
        return card.decks.get(player, 0) + anyones / max(players, 2)

    counted = [card.counted and card.deck == player for card in cards]
    return _reckoned(cards, [card.chance * share(card) for card in cards], counted)


def pile_reckoned(cards: Sequence[SpreadCard]) -> Reckoning:
    return _reckoned(cards, [card.chance for card in cards], [card.counted for card in cards])


def _reckoned(cards: Sequence[SpreadCard], chances: list[float], counted: list[bool]) -> Reckoning:
    counts = reduce(np.convolve, ([1 - chance, chance] for chance in chances), np.ones(1))
    risks = np.abs(np.subtract(counted, chances, dtype=float))
    worst = np.argsort(-risks, stable=True)
    left = np.cumsum(risks[worst][::-1])[::-1]  # if all before it were settled
    doubted = worst[: max(1, np.count_nonzero(left > (1 - SURE) / 2))]
    chance = float(np.clip(counts[sum(counted)], 0, 1))
    return Reckoning(sum(counted), chance, tuple(cards[number] for number in doubted))


def in_doubt(center: Reckoning, nertz: Reckoning) -> tuple[tuple[SpreadCard, ...], ...]:
    """The cards to check in each. A score needs both, so they may be unsure only together."""
    weaker = min(center, nertz, key=lambda part: part.chance)
    together = center.chance * nertz.chance < SURE
    return tuple(
        part.doubted if part.chance < SURE or (together and part is weaker) else ()
        for part in (center, nertz)
    )


def advice(card: SpreadCard, place: str) -> str:
    """`place` is such as "in row 2"."""
    best = sorted(card.decks, key=card.decks.__getitem__, reverse=True)[:2]
    own, rival = [*(card.decks[deck] for deck in best), 0, 0][:2]
    if not card.face_down and card.trouble == Trouble.PILE:
        return f"a pile lies face up {place}; turn it over and slide it out, or move it away"
    if not card.counted or card.trouble == Trouble.GLARE or card.chance < own:
        return ADVICE[card.trouble].format(place)
    if not card.face_down:
        return f"a card lies face up {place}; turn it over"
    if rival > 1 - own - rival:
        return f"a back {place} could be {best[0]}'s or {best[1]}'s"
    return f"a back {place} {'may be of no deck here' if card.deck else 'matches no deck'}"


def pile_advice(card: SpreadCard) -> str:
    """Every card in a Nertz pile counts, whichever way up it lies and whosever it is."""
    return ADVICE[card.trouble].format("in the Nertz pile")
