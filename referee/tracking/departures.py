"""Whose layout a card left just before it landed in the center."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from referee.game.cards import Card
from referee.game.events import Doubt, Event, Play, Race
from referee.table.faces import Lettering
from referee.table.zones import Table
from referee.tracking.plays import WHO_PLAYED
from referee.tracking.stays import Stay

LIFTED_WITHIN_S = 3.0
CLEAR_CHANCE = 0.9


class Departures:
    def __init__(self) -> None:
        self._present: dict[Stay, tuple[Card, str] | None] = {}
        self._shown: dict[tuple[Card, str], set[Stay]] = defaultdict(set)

    def see(self, present: Collection[Stay], table: Table, lettering: Lettering) -> None:
        self._present = {stay: self._present.get(stay) for stay in present if stay.lying}
        for stay, known in self._present.items():
            if known is None and stay.face and stay.face.clarity > CLEAR_CHANCE:
                card, chance = lettering.best(stay.face)
                if chance > CLEAR_CHANCE:
                    place = stay.place
                    seat = "" if table.in_center(place) else table.nearest_seat(place).name
                    self._present[stay] = card, seat
                    self._shown[card, seat].add(stay)

    def credited(self, events: Sequence[Event], players: Collection[str]) -> list[Event]:
        """If one layout alone has lost a card, its player laid it, whatever the arms suggest.

        Where the arms suggested the same, nobody need ask who it was.
        """
        raced = {(e.pile, e.card) for e in events if isinstance(e, Race)}
        credited: dict[Event, Event] = {}
        for play in (e for e in events if isinstance(e, Play) and (e.pile, e.card) not in raced):
            lost = [p for p in players if self._lost(play, self._shown[play.card, p])]
            if len(lost) == 1:
                credited[play] = replace(play, player=lost[0])
        agreed = {play.t for play, told in credited.items() if play == told}
        return [
            credited.get(e, e)
            for e in events
            if not (isinstance(e, Doubt) and e.t in agreed and e.reason.startswith(WHO_PLAYED))
        ]

    @staticmethod
    def _lost(play: Play, stays: Collection[Stay]) -> bool:
        last = max(stays, key=lambda stay: stay.last_seen, default=None)
        if last is None or last.missed_at is None:
            return False
        return 0 < play.t - last.last_seen < LIFTED_WITHIN_S
