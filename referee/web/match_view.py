"""Matches as the pages show them."""

import itertools

from pydantic import BaseModel, Field

from referee.game.decisions import TypedCount
from referee.game.match import AdjustmentLine, Goal, Standings
from referee.game.roster import Entrant, names
from referee.game.rules import HouseRules
from referee.night.hands.repeats import lineage
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.table.table_file import TableFile
from referee.web.question_view import QuestionView, question_views

SHOWN_GAMES = 20


class LineView(BaseModel):
    """One hand on a match's score sheet."""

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


class PaperView(BaseModel):
    points: list[list[int | None]] = Field(description="For each hand, in the order of the roster")
    totals_only: bool = Field(description="The one row is the final totals")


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
    paper: PaperView | None = Field(description="Its hands, if it has these, have ids below 0")
    tally: dict[str, int] | None = Field(default=None, description="Wins, where hands are games")


class SetupView(BaseModel):
    roster: list[Entrant]
    rules: HouseRules
    group: str | None


class Decider(BaseModel):
    hand: int
    player: str
    question: QuestionView | None = Field(description="That does most to settle it")


class MatchView(MatchRow, SetupView):
    table: TableFile | None
    seats_guessed: bool = Field(description="Newcomers have seats that nobody has confirmed")
    edition: int = Field(description="Of the line-up and the rules")
    people: dict[str, int] = Field(description="The ids of all who are or were in it")
    target: int | None = Field(description="That it was won by, or else is being played to")
    level: list[str] = Field(description="Leaders who are level at the target, and so play on")
    left: list[str] = Field(description="Those who have a total, but stopped playing")
    hands: list[LineView]
    hand_limit: int | None = Field(description="The number of hands, in place of a target")
    finished_early: bool
    leaders: list[str] = Field(description="Who would win if it were finished now")
    decider: Decider | None = Field(description="The score that a pending win most depends on")
    pending_before: int | None = Field(description="The match before, if its win is in doubt")
    adjustments: list[AdjustmentLine]
    handed_in: list[TypedCount] = Field(description="By players' phones, for the next hand")
    games: list[Game] = Field(description="The last few that the tally is of, in order")


class History(BaseModel):
    matches: list[MatchRow]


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
        paper=PaperView(**dict(paper)) if (paper := match.record.paper) else None,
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


def match_view(store: Store, match: StoredMatch) -> MatchView:
    record, standings, games = match.record, match.with_newcomers, _games_up_to(store, match)
    row = _tallied(store, match, games)
    recent = [(n, store.matches.get(game)) for n, game in list(enumerate(games, 1))[-SHOWN_GAMES:]]
    hands = [
        LineView.model_validate(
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
        roster=record.roster,
        rules=record.rules,
        table=record.table,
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
        adjustments=match.adjustment_lines,
        games=[Game(match=game.id, number=n, **dict(match_row(game))) for n, game in recent],
    )


def _decider(store: Store, hand: int, player: str) -> Decider:
    questions = question_views(store.hands.get(hand))
    question = min(questions, key=lambda asked: asked.player != player, default=None)
    return Decider(hand=hand, player=player, question=question)


def as_played(store: Store, match: StoredMatch) -> MatchView:
    """A match that is over shows the line-up and the rules that it was won by."""
    view = match_view(store, match)
    if match.deciding_hand is None or match.record.paper:
        return view
    last = store.hands.get(match.deciding_hand).setup
    return view.model_copy(update={"roster": last.roster, "rules": last.rules, "table": last.table})


def _earned(then: Standings, now: Standings) -> dict[str, int]:
    regrouped = then.regrouped(now.sides.values()).totals
    return {name: regrouped.get(name, 0) for name in now.totals}


def history(store: Store, newest: int | None = None) -> History:
    matches = store.matches.newest(newest) if newest else store.matches.all()
    return History(matches=[match_row(match) for match in matches])
