"""What the host has chosen for the whole referee. Change these shapes only with a migration."""

from typing import Literal

from pydantic import BaseModel

from referee.game.rules import HouseRules
from referee.storage.records import UnixTime

OWN_BROWSER = "browser"  # the address of the "phone" that is the host's own page


class CameraChoice(BaseModel):
    kind: Literal["webcam", "stream", "phone"]
    address: str = ""  # a webcam's name, or a URL


class NightSpan(BaseModel):
    """In Unix time."""

    began: float
    until: float


class Settings(BaseModel):
    camera: CameraChoice | None = None  # the last one chosen, without its password
    certificates: dict[str, str] = {}  # the SHA-256 of each camera's, by its host and port
    camera_on: bool = False
    mirrored: bool = False
    sound: bool = False
    budget_gb: float = 10.0
    player_code: str = ""
    camera_code: str = ""
    night: NightSpan | None = None  # that the codes are for
    presets: dict[str, HouseRules] = {}
    hide_nertz: bool = False
    own_counts: bool = False  # players may enter theirs, on their own phones
    phones_until: UnixTime = 0  # a restart before then lets phones in again
