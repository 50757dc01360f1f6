"""What is stored, and its JSON. These shapes are formats: change them only with a migration."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter

from referee.game.decisions import Decision, Seconds
from referee.game.events import Event
from referee.game.roster import Id, Roster
from referee.game.rules import HouseRules
from referee.table.table_file import TableFile

UnixTime = Annotated[FiniteFloat, Field(ge=0, le=10**11)]
DECISIONS = TypeAdapter(list[Decision])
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


class Renaming(BaseModel):
    """Hands keep the names that they were played under, and the totals follow the new ones."""

    last_hand: Id
    names: dict[str, str]


class MatchRecord(BaseModel):
    """Who plays the next hand, by which rules, and at which table."""

    roster: Roster
    rules: HouseRules = HouseRules()
    table: TableFile | None = None
    imported: bool = False  # one hand from a file, and no match that was played here
    renamings: list[Renaming] = []

    def name_now(self, name: str, hand: int) -> str:
        for renaming in self.renamings:
            name = renaming.names.get(name, name) if hand <= renaming.last_hand else name
        return name


class Mark(BaseModel):
    """One card of a counted spread, from 0 to 1 across and down its photo."""

    x: FiniteFloat
    y: FiniteFloat
    player: str | None
    nertz: bool
    doubtful: bool


class HandRecord(BaseModel):
    """A hand's own seats, decks and rules, which later changes to the match leave alone."""

    roster: Roster
    rules: HouseRules
    table: TableFile | None = None  # None for a hand that was typed in
    epoch: UnixTime  # when its clock stood at 0
    video_span: tuple[Seconds, Seconds] | None = None  # its first and last frame
    marks: list[Mark] = Field(default=[], max_length=1000)


class Summary(BaseModel):
    """Derived from a hand's events and decisions, and kept so that history needs no folds."""

    points: dict[str, int]
    unsure: list[str]
    caller: str | None
    counts: bool  # it is over, and not void
    void: bool


OWN_BROWSER = "browser"


class CameraChoice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["webcam", "stream", "phone"]
    address: str = Field(
        default="",
        max_length=2000,
        description=f"A webcam's name, or a URL. The phone '{OWN_BROWSER}' is the host's own page",
    )


class Settings(BaseModel):
    match: Id | None = None  # the one being played
    camera: CameraChoice | None = None  # the last one chosen
    camera_on: bool = False
    mirrored: bool = False
    sound: bool = False
    budget_gb: float = 10.0
    player_code: str = ""
    camera_code: str = ""
