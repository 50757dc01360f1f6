"""What is stored, and its JSON. Change these shapes only with a migration. No route uses them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter

from referee.game.decisions import Decision, Seconds
from referee.game.events import Event
from referee.game.match import Side, side_name
from referee.game.recasting import Recasting
from referee.game.roster import Entrant, Id, Roster, names
from referee.game.rules import HouseRules, LevelAtTarget, SignedPoints
from referee.game.scoring import More, Swings
from referee.table.table_file import TableFile

UnixTime = Annotated[FiniteFloat, Field(ge=0, le=10**11)]
Seating: TypeAlias = dict[str, tuple[int, ...]]  # the people at each seat
DECISIONS = TypeAdapter(list[Decision])
SEATING: TypeAdapter[Seating] = TypeAdapter(Seating)
PEOPLE = TypeAdapter(dict[int, str])
_EVENTS: dict[str, TypeAdapter[Any]] = {
    kind.__name__: TypeAdapter(tuple[kind], config=ConfigDict(allow_inf_nan=False))  # type: ignore[valid-type]
    for kind in get_args(Event)
}


def event_to_json(event: Event) -> dict[str, Any]:
    kind = type(event).__name__
    return {"event": kind, **_EVENTS[kind].dump_python((event,), mode="json", warnings=False)[0]}


def event_from_json(fields: dict[str, Any]) -> Event:
    if (adapter := _EVENTS.get(str(fields.get("event")))) is None:
        raise ValueError(f"unknown event {str(fields.get('event'))[:40]!r}")
    event: Event = adapter.validate_python((fields,))[0]
    return event


class Adjustment(BaseModel):
    """Points that a scorekeeper put on or took off."""

    id: int
    people: tuple[int, ...]
    points: SignedPoints
    reason: str
    hand: int | None  # that it counts with. None if no hand had been played


class Paper(BaseModel):
    """The result of a match that was scored on paper."""

    points: list[list[SignedPoints | None]]  # for each hand, in the order of the roster
    totals_only: bool  # the one row is the final totals


class MatchRecord(BaseModel):
    """Its `roster`, `rules` and `table` are for the next hand."""

    roster: Roster
    rules: HouseRules = HouseRules()
    table: TableFile | None = None
    group: str | None = None
    imported: bool = False  # one hand from a file, and no match that was played here
    people: dict[int, str] = {}  # all who are or were in it. Those of an imported hand are negative
    edition: int = 0  # of its line-up and rules, so that a stale form can be told
    guessed: bool = False  # newcomers were given seats, and nobody has confirmed them
    follows: Id | None = None  # the match whose win began this one
    table_number: int | None = None  # on a night with several
    adjustments: list[Adjustment] = []
    adjusted: int = 0  # the id of the last, which may have been withdrawn
    finished_after: int | None = None  # the hand after which people ended it
    paper: Paper | None = None

    @property
    def has_seats(self) -> bool:
        return self.table is not None and set(self.table.players) == set(names(self.roster))

    @property
    def sides(self) -> Seating:
        """The people of each entrant, by its name."""
        return {entrant.name: self.ids(entrant.people) for entrant in self.roster}

    @property
    def seated(self) -> set[int]:
        return {person for side in self.sides.values() for person in side}

    def table_for(self, table: TableFile, players: Iterable[str]) -> TableFile:
        """Those zones with its `players` in the seats, and its teams marked."""
        return table.seating(players, {entrant.name for entrant in self.roster if entrant.partner})

    def side(self, people: Iterable[int]) -> Side:
        return tuple(self.people[person] for person in people)

    def ids(self, side: Side) -> tuple[int, ...]:
        by_name = {name: person for person, name in self.people.items()}
        return tuple(by_name[name] for name in side)


class Mark(BaseModel):
    """One card of a counted spread, from 0 to 1 across and down its photo."""

    x: FiniteFloat
    y: FiniteFloat
    player: str | None
    nertz: bool
    doubtful: bool

    def recast(self, recasting: Recasting) -> "Mark":
        whose = recasting.seats if self.nertz else recasting.backs
        return self.model_copy(update={"player": whose.get(self.player or "", self.player)})


class HandSetup(BaseModel):
    """A hand's own seats, decks and rules, which later changes to the match leave alone.

    An exported hand holds this much of its record.
    """

    roster: Roster
    rules: HouseRules
    table: TableFile | None = None  # None for a hand that was typed in
    epoch: UnixTime  # when its clock stood at 0
    video_span: tuple[Seconds, Seconds] | None = None  # its first and last frame
    marks: list[Mark] = Field(default=[], max_length=1000)

    def recast(self, recasting: Recasting, sides: Mapping[str, Side]) -> "HandSetup":
        """`sides` are the people whom the recasting's `owners` name."""
        teams = {side_name(side) for side in sides.values() if len(side) > 1}
        everyone = [name for side in sides.values() for name in side]

        def entrant(side: Side, deck: int | None) -> Entrant:
            # A seat may have been renamed to a team with someone who sat elsewhere in this hand.
            if any(everyone.count(name) > 1 for name in side):
                return Entrant.model_construct(player=side_name(side), deck=deck)
            return Entrant.of(side, deck)

        return HandSetup.model_construct(
            roster=[entrant(sides[seat.name], seat.deck) for seat in self.roster],
            rules=recasting.rules(self.rules),
            table=self.table and self.table.seating(map(recasting.seat, self.table.players), teams),
            epoch=self.epoch,
            video_span=self.video_span,
            marks=[mark.recast(recasting) for mark in self.marks],
        )


class Agreed(BaseModel):
    """What it takes for a hand that another release scored to keep its score."""

    changes: list[int] | None  # the places of those that stood. None until the rest is worked out
    counts: dict[str, tuple[int, int]] = {}  # each seat's center and Nertz cards, by this release
    more: dict[str, More] = {}  # which holds for as long as people leave that count alone


class UploadSize(BaseModel):
    """Of the whole video that a hand was seen in, which is deleted once it has been watched."""

    size_bytes: int
    length_s: float  # 0 if the file doesn't say


class HandRecord(HandSetup):
    """Its roster, its events and its decisions name seats, and `people` says who sat in each."""

    people: Seating
    guessed: bool = False  # see MatchRecord
    source: str | None = None  # a digest of the uploaded video or photo that it was seen in
    upload: UploadSize | None = None
    carries: bool = True  # in hands of version 1, a team that formed or parted began at 0
    agreed: Agreed | None = None  # until it is judged again. Its doubts hold up no match
    judged_again_after: int | None = None  # how many entries it had when it was last judged again


class Result(BaseModel):
    people: tuple[int, ...]
    points: int
    kings: int
    sure: bool
    called: bool
    plays: int = 0
    races: int = 0  # that someone won
    races_won: int = 0
    center: int | None = None
    nertz_left: int | None = None
    swings: Swings = ()  # none if it is sure


class Summary(BaseModel):
    """Derived from a hand's events and decisions, and kept so that history needs no folds."""

    results: list[Result]
    counts: bool  # it is over, and not void
    void: bool
    target: int | None
    level_at_target: LevelAtTarget
    carries: bool
    hands: int | None = None
    seconds: float | None = None  # from the first ace to the end, if a camera saw them
