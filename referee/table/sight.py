"""How well the table could be seen, whoever was in the way."""

from dataclasses import dataclass

GAP_S = 0.7  # long enough for a whole play to go unseen


@dataclass(frozen=True)
class Freeze:
    """The picture stuck, while frames kept coming."""

    since: float
    until: float | None = None  # None while it lasts. It may yet prove to be people keeping still


@dataclass(frozen=True)
class Sight:
    rate: float | None = None  # new pictures a second. None until enough has moved
    sharpness: float = 1.0  # against a moment ago; less while a lens hunts for its focus
    freeze: Freeze | None = None
    adrift: bool = False  # the camera has moved, and the table could not be found again
