"""What a season says of a person: their rung on the ladder, and their record."""

from pydantic import BaseModel, Field


class Rung(BaseModel):
    id: int
    name: str
    matches: int
    wins: int
    average_place: float
    points_a_hand: float | None
    calls: int
    rating: int = Field(default=0, description="From all the group's matches up to the last day")


class Placing(BaseModel):
    match: int
    started: float
    place: int
    of: int
    total: int


class BestHand(BaseModel):
    points: int
    hand: int | None = Field(description="Null for one from paper")
    match: int
    started: float


class Opponent(BaseModel):
    id: int
    name: str
    matches: int
    ahead: int
    behind: int


class OnCamera(BaseModel):
    races: int
    races_won: int
    plays_a_minute: float
    fastest_nertz_s: float | None


class Career(BaseModel):
    id: int
    name: str
    rung: Rung | None
    form: list[Placing] = Field(description="The latest first")
    best_hand: BestHand | None
    head_to_head: list[Opponent]
    on_camera: OnCamera | None
