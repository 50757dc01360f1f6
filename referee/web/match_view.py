"""Matches as the pages show them."""

import itertools
from collections import Counter
from typing import Any

from pydantic import BaseModel, Field

from referee.game.decisions import TypedCount
from referee.game.match import Goal, Standings
from referee.game.names import name_key
from referee.game.roster import names
from referee.night.hands.repeats import lineage
from referee.storage.matches import Amendment, StoredMatch
from referee.storage.records import Paper, Setup
from referee.storage.store import Store
from referee.web.hand_view import QuestionView, question_views

SHOWN_GAMES = 20


class HandRow(BaseModel):
    id: int
    number: int | None = Field(description="As on the score sheets, for a hand that counts")
    points: dict[str, int]
    kings: dict[str, int]
    unsure: list[str]
    caller: str | None
    counts: bool = Field(description="It is over, and not void")
    void: bool
    after_end: bool = Field(description="The match had been won by then, so it adds nothing")
    totals: dict[str, int] = Field(description="After this hand")
    earned: dict[str, int] = Field(description="The same, for the sides as they are now")


class Game(BaseModel):
    match: int
    number: int
    totals: dict[str, int]
    winners: list[str]


class MatchRow(BaseModel):
    id: int
    started: float
    played: int
    totals: dict[str, int]
    winners: list[str]
    pending: list[str] = Field(description="They have won, unless a score in doubt says otherwise")
    over: bool = Field(description="It is won or pending, and takes no more hands")
    imported: bool
    group: str | None
    table_number: int | None = Field(description="On a night with several")
    paper: Paper | None = Field(description="Its hands, if it has these, have ids below 0")
    tally: dict[str, int] | None = Field(default=None, description="Wins, where hands are games")


class SetupView(Setup):
    renamings: list[Any] = Field(default=[], description="Empty: hands show the present names")


class Decider(BaseModel):
    hand: int
    player: str
    question: QuestionView | None = Field(description="That does most to settle it")


class MatchView(MatchRow, SetupView):
    seated: bool = Field(description="The table has a seat for each player")
    seats_guessed: bool = Field(description="Newcomers have seats that nobody has confirmed")
    edition: int = Field(description="Of the line-up and the rules")
    people: dict[str, int] = Field(description="The ids of all who are or were in it")
    target: int | None = Field(description="That it was won by, or else is being played to")
    level: list[str] = Field(description="Leaders who are level at the target, and so play on")
    left: list[str] = Field(description="Those who have a total, but stopped playing")
    hands: list[HandRow]
    hand_limit: int | None = Field(description="The number of hands, in place of a target")
    finished_early: bool
    leaders: list[str] = Field(description="Who would win if it were finished now")
    decider: Decider | None = Field(description="The score that a pending win most depends on")
    pending_before: int | None = Field(description="The match before, if its win is in doubt")
    adjustments: list[Amendment]
    handed_in: list[TypedCount] = Field(description="By players' phones, for the next hand")
    games: list[Game] = Field(description="The last few that the tally is of, in order")


class Person(BaseModel):
    id: int | None
    name: str
    matches: int
    wins: int
    deck: int | None = Field(description="The one that they last held")
    handicap: int | None = Field(description="The size of their Nertz pile, when they play alone")


class History(BaseModel):
    matches: list[MatchRow]
    people: list[Person]


def match_row(match: StoredMatch) -> MatchRow:
    standings = match.with_newcomers
    first = [name for name in names(match.record.roster) if name in standings.totals]
    return MatchRow(
        id=match.id,
        started=match.started,
        played=standings.hands,
        totals=dict.fromkeys(first, 0) | standings.totals,
        winners=list(standings.winners),
        pending=list(standings.pending),
        over=standings.over,
        imported=match.record.imported,
        group=match.record.group,
        table_number=match.record.table_number,
        paper=match.record.paper,
    )


def _games_up_to(store: Store, match: StoredMatch) -> list[int]:
    rolls = match.record.rules.each_hand_is_a_game and not match.record.imported
    return store.matches.games_up_to(match.id) if rolls else []


def _tallied(store: Store, match: StoredMatch, games: list[int]) -> MatchRow:
    row = match_row(match)
    tally = dict.fromkeys(row.totals, 0) | store.matches.wins_in(games) if games else None
    return row.model_copy(update={"tally": tally})


def tonights_rows(store: Store, played: list[StoredMatch]) -> list[MatchRow]:
    rows, rolled_on = [], set[int]()
    for match in reversed(played):
        if match.id not in rolled_on:
            rolled_on.update(games := _games_up_to(store, match))
            rows.append(_tallied(store, match, games))
    return rows[::-1]


def match_view(store: Store, match: StoredMatch, setup: Setup | None = None) -> MatchView:
    """With the `setup` of its next hand, unless another is given."""
    record, standings, games = match.record, match.with_newcomers, _games_up_to(store, match)
    row = _tallied(store, match, games)
    recent = [(n, store.matches.get(game)) for n, game in list(enumerate(games, 1))[-SHOWN_GAMES:]]
    setup = setup or record
    hands = [
        HandRow.model_validate(
            vars(line)
            | {"totals": line.standings.totals, "earned": _earned(line.standings, standings)}
        )
        for line in match.lines
    ]
    last = next((hand.points for hand in hands if hand.id == match.deciding_hand), None)
    goal = standings.goal if last and standings.goal else Goal.of(record.rules)
    decider = match.lines[-1].decider if match.lines else None
    before = itertools.islice(lineage(store, match), 1, 2)
    return MatchView(
        **dict(row),
        roster=setup.roster,
        rules=setup.rules,
        table=setup.table,
        seated=setup.has_seats,
        seats_guessed=record.guessed,
        edition=record.edition,
        people={name: person for person, name in record.people.items()},
        target=None if goal.hands else goal.target,
        level=list(standings.level),
        left=[name for name in row.totals if name not in (last or names(record.roster))],
        hands=hands,
        hand_limit=goal.hands,
        finished_early=match.fold.finished_early,
        leaders=list(match.standings.finished().winners),
        decider=_decider(store, decider.hand, decider.side) if decider else None,
        pending_before=next((earlier.id for earlier in before if earlier.standings.pending), None),
        handed_in=store.handed_in.waiting(match),
        adjustments=match.amendments,
        games=[Game(match=game.id, number=n, **dict(match_row(game))) for n, game in recent],
    )


def _decider(store: Store, hand: int, player: str) -> Decider:
    questions = question_views(store.hands.get(hand))
    question = min(questions, key=lambda asked: asked.player != player, default=None)
    return Decider(hand=hand, player=player, question=question)


def as_played(store: Store, match: StoredMatch) -> MatchView:
    """A match that is over shows the line-up and the rules that it was won by."""
    if match.deciding_hand is None or match.record.paper:
        return match_view(store, match)
    record = store.hands.get(match.deciding_hand).record
    return match_view(
        store, match, Setup(roster=record.roster, rules=record.rules, table=record.table)
    )


def _earned(then: Standings, now: Standings) -> dict[str, int]:
    regrouped = then.regrouped(now.sides.values()).totals
    return {name: regrouped.get(name, 0) for name in now.totals}


def history(store: Store, newest: int | None = None) -> History:
    """A team's win is a win for each of its two."""
    matches = store.matches.newest(newest) if newest else store.matches.all()
    known = {name_key(person.name): person for person in store.people.all()}
    played, wins, spelt = Counter[str](), Counter[str](), dict[str, str]()
    for match in (match for match in matches if not match.record.imported):
        standings, sides = match.standings, match.standings.sides
        for side in (*(entrant.people for entrant in match.record.roster), *sides.values()):
            for name in side:
                spelt.setdefault(name_key(name), name)
        played.update({name_key(name) for side in sides.values() for name in side})
        if match.has_rivals:
            wins.update({name_key(name) for side in standings.winners for name in sides[side]})
    listed = [
        Person(
            id=person.id if (person := known.get(key)) else None,
            name=name,
            matches=played[key],
            wins=wins[key],
            deck=person.deck if person else None,
            handicap=person.handicap if person else None,
        )
        for key, name in spelt.items()
    ]
    return History(
        matches=[match_row(match) for match in matches],
        people=sorted(listed, key=lambda person: -person.wins),
    )
