"""A hand as an append-only list of events, in which a later entry may supersede an earlier one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from referee.game.events import Event
from referee.game.rules import HouseRules

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Entry:
    event: Event | None  # None withdraws the superseded entry and puts nothing in its place
    supersedes: int | None = None  # an index into the hand's entries


@dataclass(frozen=True)
class Hand:
    players: tuple[str, ...]
    rules: HouseRules
    entries: tuple[Entry, ...] = ()

    @cached_property
    def in_force(self) -> dict[int, Event]:
        """The events that nothing has superseded, by their index among the entries."""
        gone = {entry.supersedes for entry in self.entries}
        return {
            index: entry.event
            for index, entry in enumerate(self.entries)
            if entry.event is not None and index not in gone
        }

    def events(self, kind: type[E]) -> list[E]:
        found = [event for event in self.in_force.values() if isinstance(event, kind)]
        return sorted(found, key=lambda event: event.t)

    def revised(self, events: Iterable[Event]) -> "Hand":
        """The hand in which just `events` are in force, reached by appending only."""
        stale = dict(self.in_force)
        indices: dict[Event, list[int]] = {}
        for index, event in stale.items():
            indices.setdefault(event, []).append(index)
        fresh = []
        for event in events:
            if indices.get(event):
                del stale[indices[event].pop()]
            else:
                fresh.append(event)
        added = []
        for event in fresh:
            earlier = next(
                (i for i, old in stale.items() if _subject(old) == _subject(event)), None
            )
            if earlier is not None:
                del stale[earlier]
            added.append(Entry(event, earlier))
        added += [Entry(None, index) for index in stale]
        return replace(self, entries=(*self.entries, *added)) if added else self


def _subject(event: Event) -> tuple[object, ...]:
    return type(event), getattr(event, "pile", None), getattr(event, "card", None)
