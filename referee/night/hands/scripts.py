"""What a film of a stored hand will show, and how large it may be."""

import hashlib
import math
from dataclasses import dataclass

from referee.capture.frames import fitted
from referee.capture.running_recording import LONGEST_SIDE_PX
from referee.errors import BadInputError, NotFoundError
from referee.films import shots
from referee.films.commentary import Commentary
from referee.films.encoding import CLIP_BYTES
from referee.films.moments import moment_at
from referee.films.shots import Shot, Span
from referee.films.staging import NO_FOOTAGE, Stage
from referee.game.decisions import Anchor
from referee.game.span import span_of
from referee.night.hands import footage
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand
from referee.vision.scene.view import View

HIGHLIGHTS_BYTES = 8_000_000  # what the strictest chats and mail still take


@dataclass(frozen=True)
class Script:
    hand: StoredHand
    name: str  # of the file, as it is saved
    stage: Stage
    shots: list[Shot]
    most_bytes: float

    @property
    def is_clip(self) -> bool:
        return len(self.shots) == 1

    @property
    def id(self) -> str:
        """It changes with anything that shows. A deleted hand's number may be used again."""
        told = self.hand.id, self.hand.started, self.name, self.hand.setup.table, self.shots
        return hashlib.sha256(ascii(told).encode()).hexdigest()[:16]


def of_moment(store: Store, number: int, at: Anchor) -> Script:
    stored = store.hands.get(number)
    view, moment = _view(stored), moment_at(at, stored.outcome)
    wanted = shots.close_up(moment)
    kept, _ = footage.extent(store, stored, wanted.start, wanted.stop)
    if not kept[0] <= moment.t <= kept[1] + 1 / shots.FPS:
        raise NotFoundError(NO_FOOTAGE)
    name = f"nertz-hand-{number}-{moment.card or 'call'}.mp4"
    stage = Stage(view, stored.hand.players)
    return Script(stored, name, stage, [shots.close_up(moment, kept)], CLIP_BYTES)


def of_hand(store: Store, number: int) -> Script:
    stored = store.hands.get(number)
    stage, commentary, kept, size_bytes = _material(store, stored)
    whole = shots.whole_hand(commentary, kept)
    return Script(stored, f"nertz-hand-{number}.mp4", stage, whole, size_bytes)


def of_highlights(store: Store, number: int) -> Script:
    stored = store.hands.get(number)
    stage, commentary, kept, size_bytes = _material(store, stored)
    best = shots.highlights(commentary, stored.outcome, kept)
    name = f"nertz-hand-{number}-highlights.mp4"
    return Script(stored, name, stage, best, min(size_bytes, HIGHLIGHTS_BYTES))


def _material(store: Store, stored: StoredHand) -> tuple[Stage, Commentary, Span, float]:
    """The last is the size of the hand's source: its recording, or its share of an upload."""
    stage = Stage.for_the_table(_view(stored), stored.hand.players)
    if not (stored.finished or stored.outcome.over):
        raise BadInputError("the hand is still being played")
    kept, recorded_bytes = footage.extent(store, stored, *span_of(stored.logged, stored.stopped_at))
    uploaded_bytes = math.inf
    if upload := stored.record.upload:
        uploaded_bytes = upload.size_bytes * (kept[1] - kept[0]) / max(upload.length_s, kept[1], 1)
    commentary = Commentary.on(stored.hand, stored.outcome)
    return stage, commentary, kept, min(recorded_bytes, uploaded_bytes)


def _view(stored: StoredHand) -> View:
    """A recording is never mirrored: the camera's frames are put right before they are kept."""
    table = stored.setup.table
    if not (table and table.plane):
        raise NotFoundError("no camera filmed that hand")
    return View.fitted(table, fitted(table.image_size, LONGEST_SIDE_PX), [])
