"""House rules. Every default is the most common way to play."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from referee.game.names import name_key

DECK_SIZE = 52
WORK_PILES = 4
MOST_PLAYERS = 12
MOST_SEATS = 8  # under a camera
GOAL = {"target", "hands", "level_at_target"}  # the rules that say when a match is over
RACE_WINDOW_S = 1.0  # the same card brought to one pile within this is a race
AT_ONCE_S = 0.45  # two cards of one player that land closer together than this took both hands


def _not_yes_or_no(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number, not true or false")
    return value


Whole = Annotated[int, BeforeValidator(_not_yes_or_no)]
Points = Annotated[Whole, Field(ge=0, le=100_000)]
SignedPoints = Annotated[Whole, Field(ge=-1_000_000, le=1_000_000)]
PileSize = Annotated[Whole, Field(ge=1, le=DECK_SIZE - WORK_PILES)]


class CloseRace(StrEnum):
    TABLE_DECIDES = "table-decides"
    BOTH_STAY = "both-stay"


class InFlight(StrEnum):
    GOES_BACK = "goes-back"
    COUNTS = "counts"


class Ruling(StrEnum):
    ALLOWED = "allowed"
    FOUL = "foul"


class Borrowing(StrEnum):
    NOT_ALLOWED = "not-allowed"
    ALLOWED = "allowed"  # and the card scores for its owner
    PLAYER_SCORES = "player-scores"


class LevelAtTarget(StrEnum):
    PLAY_ON = "play-on"
    SHARED_WIN = "shared-win"


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    target: Annotated[Whole, Field(ge=1)] | None = 100  # None: each hand is a game
    hands: Annotated[Whole, Field(ge=1, le=1000)] | None = None  # in place of the target
    bonus: Points = 0
    penalty: Points = 2
    king_bonus: Points = 0
    nertz_size: PileSize = 13
    handicaps: dict[str, PileSize] = {}
    close_race: CloseRace = CloseRace.TABLE_DECIDES
    in_flight: InFlight = InFlight.GOES_BACK
    take_back: Ruling = Ruling.FOUL
    borrowing: Borrowing = Borrowing.NOT_ALLOWED
    both_hands: Ruling = Ruling.ALLOWED
    level_at_target: LevelAtTarget = LevelAtTarget.PLAY_ON

    @field_validator("target", "hands", mode="before")
    @classmethod
    def _spelled_none(cls, value: object) -> object:
        return None if isinstance(value, str) and value.strip().lower() == "none" else value

    @field_validator(
        *("close_race", "in_flight", "take_back", "borrowing", "both_hands", "level_at_target"),
        mode="before",
    )
    @classmethod
    def _spelled_loosely(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return "-".join(value.lower().replace("_", " ").split())

    @property
    def each_hand_is_a_game(self) -> bool:
        return self.target is None and self.hands is None

    def handicap(self, player: str) -> int | None:
        return {name_key(name): size for name, size in self.handicaps.items()}.get(name_key(player))

    def pile_size(self, player: str) -> int:
        return self.handicap(player) or self.nertz_size
