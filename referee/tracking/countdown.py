"""A seat's Nertz pile, counted down from the deal, with the odds of its last count."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator

from referee.game.events import NertzCount, NertzTop
from referee.game.review import MISSED_S
from referee.table.zones import Seat
from referee.tracking import nertz
from referee.tracking.builds import CLEARLY_READ
from referee.tracking.evidence import Evidence
from referee.tracking.nertz import NertzMoves, NertzPile, ShownTop
from referee.tracking.plays import rounded
from referee.tracking.readings import Reading
from referee.tracking.search import SETTLED_S, Beam, Search
from referee.tracking.weights import Weights

PUT_BACK_S = 1.5  # for a card that was in the air at the call


class Countdown:
    def __init__(self, evidence: Evidence, weights: Weights, seat: Seat, size: int) -> None:
        self._evidence, self._seat, self._size = evidence, seat, size
        self._moves = NertzMoves(evidence, weights, seat.name, size)
        self._deal: Reading | None = None
        self._dealt_by = math.nan
        self._search: Search[NertzPile] | None = None
        self.beam: Beam[NertzPile] = []

    def follow(self, first_play: float, over: float) -> None:
        """What is done to the pile once the hand is `over` says nothing of its count."""
        evidence, readings = self._evidence, self._evidence.nertz[self._seat.name]
        if not (self._deal and abs(self._dealt_by - first_play) < 1):
            deal = nertz.dealt(readings, self._seat, first_play)
            if deal and deal is not self._deal:
                start = NertzPile(deal.place, (ShownTop(None, 0, deal),))
                self._search = Search(start, nertz.gist)
            self._deal = deal
            self._dealt_by = first_play if first_play < evidence.now - SETTLED_S else math.nan
        if (deal := self._deal) and self._search:
            last = bisect.bisect(readings, over + PUT_BACK_S, key=lambda reading: reading.t)
            self.beam = self._search.likeliest(
                readings[:last],
                evidence.now,
                lambda r: self._moves.of(r) if r.t >= deal.t else None,
            )

    def counts(self, end: float) -> list[NertzCount]:
        """Up to `end`. None if the pile was never seen."""
        end = min(end, self._evidence.now)
        shares: dict[int, float] = defaultdict(float)
        best: dict[int, tuple[float, NertzPile]] = {}
        for chance, seen in self.beam:
            for odds, pile in self._moves.unwatched(seen, end):
                share, shed = chance * math.exp(odds), _sheddings(pile, end)[-1][1]
                shares[shed] += share
                best[shed] = max(best.get(shed, (0, pile)), (share, pile), key=lambda pair: pair[0])
        if not shares:
            return []
        shed, total = max(shares, key=shares.__getitem__), sum(shares.values())
        others = (
            (self._size - n, rounded(share / total)) for n, share in shares.items() if n != shed
        )
        unlikelier = tuple(sorted((pair for pair in others if pair[1]), key=lambda pair: -pair[1]))
        *earlier, (t, _) = _sheddings(best[shed][1], end)
        player = self._seat.name
        return [
            *(NertzCount(round(t, 3), player, self._size - n) for t, n in earlier),
            NertzCount(round(t, 3), player, self._size - shed, odds=unlikelier),
        ]

    def clear_tops(self, end: float) -> Iterator[NertzTop]:
        """The cards that lay on the pile for long, and were read beyond doubt."""
        for top in self.beam[0][1].tops if self.beam else ():
            faces = [stay.face for stay in top.stays if stay.whole and stay.face]
            clear = any(top.card in self._evidence.letters.cards(f, CLEARLY_READ) for f in faces)
            since, until = round(top.first_seen, 3), round(min(top.last_seen, end), 3)
            if top.card and clear and until - since >= MISSED_S:
                yield NertzTop(since, self._seat.name, top.card, until)


def _sheddings(pile: NertzPile, end: float) -> list[tuple[float, int]]:
    """When the count changed, and how many cards had left. A card that came back never left."""
    changes = [(pile.tops[0].reading.t, 0)]
    for old, new in zip(pile.tops, pile.tops[1:], strict=False):
        t = max(min(old.last_seen, new.reading.t), changes[-1][0] + 0.001)
        if new.shed < changes[-1][1]:
            changes = [change for change in changes if change[1] <= new.shed]
        if new.shed > changes[-1][1] and t < end:
            changes.append((t, new.shed))
    return changes
