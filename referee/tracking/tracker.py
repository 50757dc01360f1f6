"""Observations in, hands out. A hand is judged afresh from its evidence whenever that grows."""

import math
from collections.abc import Collection
from dataclasses import replace

from referee.game.events import Call
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.table.faces import Lettering
from referee.table.observations import Observation
from referee.table.zones import Table
from referee.tracking.evidence import Evidence
from referee.tracking.judge import judge
from referee.tracking.letters import Letters
from referee.tracking.phases import may_be_swept
from referee.tracking.piles import Pile, Top

REJUDGE_S = 0.5  # a visit tells more as the hand leaves, and quiet itself is evidence


class Tracker:
    def __init__(self, table: Table, rules: HouseRules, running_score: bool = True) -> None:
        """With no `running_score`, only finished hands are up to date. They end the same."""
        self._evidence, self._running_score = Evidence(table, rules), running_score
        self._judged_at = -math.inf
        self.hand = Hand(table.players, rules)

    def hear(self, call: Call | None) -> None:
        """A call that was signalled, whether past or to come. Without one, it is inferred."""
        self._evidence.heard = call
        self.stop_at(call.t if call else None)

    def stop_at(self, t: float | None) -> None:
        """When the table says that play stopped. It helps to end the hand, and is no event."""
        self._evidence.stopped_at = t

    def play_by(self, rules: HouseRules, teams: Collection[str]) -> None:
        """For the hand on the table, from its start. `teams` are seats that two people share."""
        table = self._evidence.table
        seats = tuple(replace(seat, partners=seat.name in teams) for seat in table.seats)
        self._evidence.table, self._evidence.rules = replace(table, seats=seats), rules
        self.hand, self._judged_at = replace(self.hand, rules=rules), -math.inf

    def expect(self, lettering: Lettering) -> None:
        """The languages that the decks' court cards may be in, for all that is read from now on."""
        self._evidence.letters = Letters(lettering)

    def see(self, observation: Observation) -> Hand | None:
        """Returns the previous hand at the moment that a new one begins."""
        news = self._evidence.add(observation)
        if not news and observation.t - self._judged_at < REJUDGE_S:
            return None
        center = self._evidence.center
        stopped = self._evidence.stopped_at is not None
        if not (self._running_score or stopped or may_be_swept(center.piles)):
            self._judged_at, center.swept = observation.t, False
            return None
        swept = self._judge(final=False)
        if swept is None or not news or not (piles := self._next_hands_piles(swept)):
            return None
        finished = self.finish()
        self._evidence.start_over(swept, piles)
        self.hand = Hand(finished.players, finished.rules)
        self._judge(final=False)
        return finished

    def finish(self) -> Hand:
        self._judge(final=True)
        return self.hand

    def _judge(self, final: bool) -> float | None:
        judgement = judge(self._evidence, final)
        self._judged_at, self.hand = self._evidence.now, self.hand.revised(judgement.events)
        self._evidence.center.swept = judgement.swept is not None
        return judgement.swept

    def _next_hands_piles(self, swept: float) -> list[Pile]:
        """A hand begins at an ace alone in the center with fresh Nertz piles all round.

        Failing that, it has surely begun once the old piles are all gone and a new ace is built on.
        """
        evidence = self._evidence
        lying = [
            pile
            for pile in evidence.center.piles
            if pile.first_card and pile.readings[-1].top != Top.GONE
        ]
        aces = [pile for pile in lying if pile.born > swept and pile.began_with_ace]
        if not aces:
            return []
        start = min(pile.born for pile in aces)
        dealt = all(watch.dealt_between(swept, start) for watch in evidence.nertz)
        built_on = any(len(story.legal_plays) > 1 for story in evidence.stories(aces).values())
        cleared = all(pile.born > swept or pile.ended for pile in lying)
        begun = (built_on and cleared) or (dealt and len(aces) == len(lying))
        return [pile for pile in lying if pile.born >= start] if begun else []
