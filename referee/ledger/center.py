"""Each player's center cards: the stories, weighed by the rows and by what people counted."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.cards import KING
from referee.game.events import EVEN, Doubt, Glimpse, Play, Spread, Standing
from referee.game.hand import Hand
from referee.game.rules import DECK_SIZE
from referee.game.rulings import Entered
from referee.ledger.chances import FAR, MISSED, Chances, counted_as, slips
from referee.ledger.rows import Rows
from referee.ledger.stories import Stories

# Errors that no story proposes: one count is off, or cards are another deck's.
UNFORESEEN, UNFORESEEN_MIX_UP = 0.002, 0.0004  # for each player
MIX_UPS = 3  # that a blind spot may hide, each at even odds
UNSEEN = 0.04  # that it hides a card for good. The piles show how many were played meanwhile


@dataclass(frozen=True, eq=False)
class Centers:
    story: int  # the likeliest
    counts: list[int]
    kings: list[int]
    chances: Chances  # of each player and number
    kings_right: Chances


class Center:
    """`moved` is how many cards the table has given each player, or taken from them.

    Of the pictures of backs, a phone's `photo` is tried first, and then the largest.
    """

    def __init__(
        self,
        hand: Hand,
        lying: Sequence[Play],
        late: Collection[Play],
        moved: Mapping[str, int],
        photo: Spread | None,
    ) -> None:
        self._hand, self._lying, self._late = hand, lying, late
        self._most, self.spread = min(max(DECK_SIZE, len(lying)), 2 * DECK_SIZE), None
        players, tardy = hand.players, Counter(play.owner for play in late if play in lying)
        doubts = [tuple(sorted({*doubt.players})) for doubt in hand.events(Doubt)]
        wrong = [
            max((UNSEEN if d[1:] else EVEN for d in doubts if player in d), default=UNFORESEEN)
            for player in players
        ]
        self._slips = np.empty((len(players), self._most + 1, self._most + 1))
        for seat, chance in enumerate(wrong):
            more = EVEN if chance > UNFORESEEN else MISSED
            self._slips[seat] = slips(self._most, chance, FAR, more)
        self.unclaimed = sum(pile.card.rank for pile in hand.events(Standing))
        self.unclaimed += sum(not (play.owner or play.odds) for play in lying)
        extras = {tuple(more.get(p, 0) for p in players) for more in ({}, tardy, moved)}
        spreads = sorted((s for s in hand.events(Spread) if s.total), key=lambda s: (s.total, s.t))
        spreads += [photo] if photo and photo.total else []
        self.stories = self._told(doubts, self.unclaimed if spreads else 0)
        seen = self.stories.counts[0].astype(float)
        for spread in reversed(spreads):
            self._rows = Rows.of(spread, players, seen, np.array([*extras]), self._most)
            weights = self._weights(self._blurred(self._rows.fits)).sum(1)
            if weights[: self._rows.whole].sum() > weights.sum() / 2:
                self.spread = spread
                return
        self._rows = Rows.unseen(len(players), self._most)
        if spreads and self.unclaimed:
            self.stories = self._told(doubts, 0)

    def _told(self, doubts: Sequence[tuple[str, ...]], unclaimed: int) -> Stories:
        """Cards that nobody was seen to play are shared out only to be set against rows."""
        hand, stories = self._hand, Stories(self._hand.players, self._hand.rules)
        stories.add_plays([*self._lying, *(g.play for g in hand.events(Glimpse))], self._late)
        stories.add_mix_up(hand.players, UNFORESEEN_MIX_UP * len(hand.players), KING)
        for players in sorted({*doubts}) * MIX_UPS:
            stories.add_mix_up(players, EVEN)
        for _ in range(min(unclaimed, self._most * len(hand.players))):
            stories.add_unclaimed()
        return stories

    def _blurred(self, fits: Chances) -> Chances:
        """How well each count of a story fits, since the true one may be another."""
        return np.asarray(np.einsum("tpn,psn->tps", fits, self._slips))

    def _weights(self, blurred: Chances) -> Chances:
        """Of each thing that the rows may be, and each story."""
        seats = np.arange(len(self._hand.players))
        fits = blurred[:, seats, self.stories.counts[:, seats].clip(0, self._most)].prod(2)
        return np.asarray(self._rows.chances[:, None] * fits * self.stories.chances)

    def weighed(self, entered: Mapping[str, Entered]) -> Centers:
        told = {player: ours.cards for player, ours in entered.items() if ours.cards is not None}
        players, most, seats = self._hand.players, self._most, len(self._hand.players)
        said = [counted_as(told[p], most) if p in told else np.ones(most + 1) for p in players]
        fits = self._rows.fits * np.reshape(said, (seats, most + 1))
        weights = self._weights(blurred := self._blurred(fits))
        weights /= weights.sum()
        story, thing = int(weights.sum(0).argmax()), int(weights.sum(1).argmax())
        counts, kings = np.hsplit(self.stories.counts.clip(0, most), 2)
        chances = np.empty((seats, most + 1))
        for seat, ours in enumerate(counts.T):
            shares = weights / blurred[:, seat, ours]
            chances[seat] = ((shares @ self._slips[seat, ours]) * fits[:, seat]).sum(0)
        likeliest = (self._slips[np.arange(seats), counts[story]] * fits[thing]).argmax(1)
        if told:  # a card that one gains may be any other's, and the story names one by lot
            likeliest = chances.argmax(1)
        kings_right = weights.sum(0) @ (kings == kings[story])
        return Centers(story, likeliest.tolist(), kings[story].tolist(), chances, kings_right)
