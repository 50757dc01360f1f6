"""A hand told under other names: those that its people have now, in the seats that they had."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from referee.game.decisions import Decision, OfAPlayer, RaceRuling
from referee.game.events import (
    Call,
    Doubt,
    Event,
    Glimpse,
    IllegalBuild,
    NertzCount,
    NertzTop,
    Play,
    Race,
    Removal,
    Spread,
)
from referee.game.hand import Entry, Hand
from referee.game.rules import HouseRules

OTHER_SIZE = "the Nertz pile was counted down from another player's handicap"

Named = TypeVar("Named", str, str | None)


@dataclass(frozen=True)
class Recasting:
    """Each mapping has every one of the old names.

    What was seen at a seat goes to whoever sat there. A handicap stays with its owner, and so does
    a back that was known by its picture. So the mappings differ where seats were mixed up.
    """

    seats: Mapping[str, str]
    owners: Mapping[str, str]
    backs: Mapping[str, str]

    @classmethod
    def renaming(cls, names: Mapping[str, str]) -> "Recasting":
        return cls(names, names, names)

    def hand(self, hand: Hand) -> Hand:
        rules = self.rules(hand.rules)
        extra = {
            old: rules.pile_size(new) - hand.rules.pile_size(old) for old, new in self.seats.items()
        }
        entries = (
            Entry(e.event and self._event(e.event, extra), e.supersedes) for e in hand.entries
        )
        return Hand(tuple(self.owners[name] for name in hand.players), rules, tuple(entries))

    def rules(self, rules: HouseRules) -> HouseRules:
        sizes = {new: size for old, new in self.owners.items() if (size := rules.handicap(old))}
        return rules.model_copy(update={"handicaps": sizes})

    def decision(self, decision: Decision) -> Decision:
        if isinstance(decision, RaceRuling):
            return decision.model_copy(update={"winner": self.seat(decision.winner)})
        if isinstance(decision, OfAPlayer):
            return decision.model_copy(update={"player": self.seat(decision.player)})
        return decision

    def seat(self, name: Named) -> Named:
        return name if name is None else self.seats.get(name, name)

    def _event(self, event: Event, extra: Mapping[str, int]) -> Event:
        """`extra` is how many more Nertz cards a seat was dealt than was thought."""
        seat = self.seat
        match event:
            case Play():
                return self._play(event)
            case Glimpse():
                return replace(event, play=self._play(event.play))
            case NertzCount(player=player, left=left) if left and (more := extra.get(player)):
                return NertzCount(event.t, seat(player), max(1, left + more), OTHER_SIZE)
            case NertzCount() | NertzTop() | IllegalBuild():
                return replace(event, player=seat(event.player))
            case Removal():
                return replace(event, player=seat(event.player))
            case Race():
                arms = tuple(replace(arm, player=seat(arm.player)) for arm in event.arms)
                players = self._all(event.players)
                return replace(event, players=players, first=seat(event.first), arms=arms)
            case Call():
                return replace(event, by=seat(event.by))
            case Doubt():
                return replace(
                    event, players=self._all(event.players), reason=self._reason(event.reason)
                )
            case Spread():
                return self._spread(event)
        return event

    def _play(self, play: Play) -> Play:
        odds = tuple((self.seat(name), chance) for name, chance in play.odds)
        return replace(
            play, player=self.seat(play.player), lender=self.seat(play.lender), odds=odds
        )

    def _all(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self.seat(name) for name in names)

    def _reason(self, reason: str) -> str:
        """Hands stored by version 1 have a doubt that begins with a name."""
        name, verb, rest = reason.rpartition(" is credited with ")
        return f"{self.seat(name)}{verb}{rest}"

    def _spread(self, spread: Spread) -> Spread:
        """Backs are counted by deck, and Nertz piles by seat."""
        piles = {self.seats[tally.player]: tally for tally in spread.tallies}
        tallies = (
            replace(
                tally,
                player=(owner := self.backs[tally.player]),
                nertz_left=piles[owner].nertz_left,
                nertz_doubt=piles[owner].nertz_doubt,
                nertz_chance=piles[owner].nertz_chance,
                lookalikes=tuple(self.backs.get(name, name) for name in tally.lookalikes),
            )
            for tally in spread.tallies
        )
        return replace(spread, tallies=tuple(tallies))
