"""Matches as the pages show them."""

from collections import Counter

from pydantic import BaseModel, Field

from referee.game.names import name_key
from referee.night.scorebook import is_seated
from referee.storage.matches import StoredMatch
from referee.storage.records import MatchRecord, Summary
from referee.storage.store import Store


class HandRow(Summary):
    id: int
    totals: dict[str, int] = Field(description="After this hand")


class MatchRow(BaseModel):
    id: int
    started: float
    played: int
    totals: dict[str, int]
    winners: list[str]
    imported: bool


class MatchView(MatchRow, MatchRecord):
    seated: bool = Field(description="The table has a seat for each player")
    hands: list[HandRow]


class Person(BaseModel):
    name: str
    matches: int
    wins: int
    deck: int | None = Field(description="The one that they last held")


class History(BaseModel):
    matches: list[MatchRow]
    people: list[Person]


def match_row(match: StoredMatch) -> MatchRow:
    standings = match.standings
    totals = dict.fromkeys((entrant.name for entrant in match.record.roster), 0) | standings.totals
    return MatchRow(
        id=match.id,
        started=match.started,
        played=standings.hands,
        totals=totals,
        winners=list(standings.winners),
        imported=match.record.imported,
    )


def match_view(match: StoredMatch) -> MatchView:
    hands = [
        HandRow(id=number, totals=after.totals, **dict(summary))
        for (number, summary), after in zip(match.hands.items(), match.running[1:], strict=True)
    ]
    seated = is_seated(match.record.table, match.record.roster)
    return MatchView(**dict(match.record) | dict(match_row(match)), seated=seated, hands=hands)


def history(store: Store) -> History:
    """A team's win is a win for each of its two."""
    matches = store.matches.all()
    played, wins, people = Counter[str](), Counter[str](), dict[str, tuple[str, int | None]]()
    for match in (match for match in matches if not match.record.imported):
        decks, standings = {e.name: e.deck for e in match.record.roster}, match.standings
        for seat in decks | standings.totals:
            for name in seat.split(" & ", 1):
                people.setdefault(name_key(name), (name, decks.get(seat)))
                played[name_key(name)] += seat in standings.totals
                wins[name_key(name)] += seat in standings.winners
    listed = [
        Person(name=name, matches=played[key], wins=wins[key], deck=deck)
        for key, (name, deck) in people.items()
    ]
    return History(
        matches=[match_row(match) for match in matches],
        people=sorted(listed, key=lambda person: -person.wins),
    )
