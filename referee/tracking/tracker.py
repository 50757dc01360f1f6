"""Observations in, hands out. A hand is judged again and again, as its evidence grows."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from referee.game.calling import called
from referee.game.events import Call
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.table.faces import Lettering
from referee.table.layouts import Dealt
from referee.table.observations import Observation
from referee.table.zones import Table
from referee.table.zoning import following
from referee.tracking import phases
from referee.tracking.evidence import Evidence
from referee.tracking.hearings import Hearing
from referee.tracking.judge import Judge, Judgement
from referee.tracking.letters import Letters
from referee.tracking.second_looks import Look
from referee.tracking.stays import Stay
from referee.tracking.weights import Weights, shipped_weights

REJUDGE_S = 0.5
HURRIED_REJUDGE_S = 1.2
UNWATCHED_REJUDGE_S = 2.0  # where nobody looks at the hand until it is finished


class Tracker:
    def __init__(
        self,
        table: Table,
        rules: HouseRules,
        weights: Weights | None = None,
        every_s: float = REJUDGE_S,
        look: Look | None = None,
    ) -> None:
        """Without a second `look`, races are found by the stream alone, and are not timed."""
        self._evidence, self._weights = Evidence(table), weights or shipped_weights()
        self._look, self._judge = look, Judge(self._evidence, rules, self._weights, look)
        self._every_s, self._judged_at = every_s, -math.inf
        self._heard: Call | None = None
        self._stopped_at: float | None = None
        self._tops: list[Stay] = []  # when the zones were last checked against them
        self.hand = Hand(table.players, rules)

    def hear(self, call: Call | None) -> None:
        """A call that was signalled, whether past or to come. Without one, it is inferred."""
        self._heard = call
        self.stop_at(call.t if call else None)

    def stop_at(self, t: float | None) -> None:
        """When the table says that play stopped. It helps to end the hand, and is no event."""
        self._stopped_at = t

    def play_by(self, rules: HouseRules, teams: Collection[str]) -> None:
        """For the hand on the table, from its start. `teams` are seats that two people share."""
        table = self._evidence.table
        seats = tuple(replace(seat, partners=seat.name in teams) for seat in table.seats)
        self._evidence.table = replace(table, seats=seats)
        self._judge.play_by(rules)
        self.hand, self._judged_at = replace(self.hand, rules=rules), -math.inf

    def expect(self, lettering: Lettering) -> None:
        """The languages that the decks' court cards may be in, for all that is read from now on."""
        self._evidence.letters = Letters(lettering)

    def see(self, observation: Observation, hurried: bool = False) -> Hand | None:
        """Returns the previous hand at the moment that a new one begins."""
        self._evidence.add(observation)
        every_s = HURRIED_REJUDGE_S if hurried else self._every_s
        if not observation.spread and observation.t - self._judged_at < every_s:
            return None
        judgement = self.judged(final=False)
        swept, table, finished = judgement.swept, self._table_as_dealt(judgement), None
        if swept is not None:
            begun = phases.next_hand_at(judgement.piles, swept, self._evidence)
            if begun is not None or table:
                finished = self.finish()
                self._evidence.start_over(swept, observation.t if begun is None else begun)
                self.hand = Hand(finished.players, finished.rules)
        if table:
            self._evidence.lay_out(table)
        if finished or table:
            self._judge = Judge(self._evidence, self.hand.rules, self._weights, self._look)
            self.judged(final=False)
        return finished

    def _table_as_dealt(self, judgement: Judgement) -> Table | None:
        """None unless a hand is about to begin, and has been dealt outside the zones."""
        evidence, swept = self._evidence, judgement.swept
        laid = (sum(c.seen and not c.standing for c in pile.layers) for pile in judgement.piles)
        if swept is None and max(laid, default=0) > 1:
            return None
        tops = [top for top in evidence.tops if swept is None or top.since > swept]
        if tops == self._tops:
            return None
        self._tops, table = tops, following(evidence.table, [Dealt(top.pose) for top in tops])
        return None if table is evidence.table else table

    @property
    def hearings(self) -> Sequence[Hearing]:
        """What each landing of this hand had its verdict on."""
        return self._judge.verdicts.hearings

    def finish(self) -> Hand:
        self.judged(final=True)
        return self.hand

    def judged(self, final: bool) -> Judgement:
        """Brings `hand` up to date. `final` means that no more will be seen of it."""
        judgement = self._judge.judge(self._stopped_at, final)
        events = judgement.events
        if self._heard and judgement.stopped:
            events = called(events, self._heard, self.hand.rules)
        self._judged_at, self.hand = self._evidence.now, self.hand.revised(events)
        return judgement
