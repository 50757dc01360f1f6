"""A seat's Nertz pile, counted down from the deal, with the odds of its last count."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator

from scipy.special import softmax

from referee.game.events import NertzCount, NertzTop
from referee.game.review import MISSED_S
from referee.table.geometry import depth_inside
from referee.table.zones import Seat
from referee.table.zoning import around_pile
from referee.tracking import nertz
from referee.tracking.builds import CLEARLY_READ
from referee.tracking.dealt_piles import DealtPile, DealtPiles
from referee.tracking.evidence import Evidence
from referee.tracking.nertz import NertzMoves, NertzPile, ShownTop
from referee.tracking.plays import rounded
from referee.tracking.readings import ON_PILE_MM, Reading
from referee.tracking.search import Beam, Moves, Search
from referee.tracking.weights import Weights, weighed

WORTH_IT = 0.001  # the chance that a pile is the Nertz pile, for it to be counted down
PUT_BACK_S = 1.5  # for a card that was in the air at the call


class Countdown:
    def __init__(self, evidence: Evidence, weights: Weights, seat: Seat, size: int) -> None:
        self._evidence, self._weights, self._size = evidence, weights, size
        self.seat = self._seat = seat  # the first has its Nertz zone where the pile proves to be
        self._moves = NertzMoves(evidence, weights, seat.name, size)
        self._dealt = DealtPiles(evidence, seat)
        self._searches: dict[Reading, tuple[Search[NertzPile], Seat]] = {}
        self.beam: Beam[NertzPile] = []

    def follow(self, first_play: float, over: float) -> None:
        """Each pile that may be the one. What is done once the hand is `over` says nothing."""
        signs = self._dealt.signs(first_play, over)
        odds = [weighed(shown, self._weights.dealt) for shown in signs.values()]
        chances = dict(zip(signs, softmax(odds).tolist() if odds else (), strict=True))
        likely = [p for p in sorted(chances, key=lambda p: -chances[p]) if chances[p] > WORTH_IT]
        beam = [(chances[p] * c, pile) for p in likely for c, pile in self._followed(p, over)]
        self.beam = sorted(beam, key=lambda pair: -pair[0])
        self.seat = self._searches[likely[0].first][1] if likely else self._seat

    def _followed(self, dealt: DealtPile, over: float) -> Beam[NertzPile]:
        evidence, first = self._evidence, dealt.first
        if first not in self._searches:
            self._searches[first] = (
                Search(NertzPile(first.place, (ShownTop(None, 0, first),)), nertz.gist),
                around_pile(self._seat, dealt.pose, evidence.table.center),
            )
        (search, seat), readings = self._searches[first], evidence.seats[self._seat.name]

        def moves(reading: Reading) -> Moves[NertzPile] | None:
            near = reading.t >= first.t and depth_inside(seat.nertz, reading.place) > -ON_PILE_MM
            return self._moves.of(reading) if near else None

        last = bisect.bisect(readings, over + PUT_BACK_S, key=lambda reading: reading.t)
        return search.likeliest(readings[:last], evidence.now, moves)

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
