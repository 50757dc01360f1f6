"""Everything that the pages are pushed, as one document."""

import math
import threading
import time

from pydantic import BaseModel, Field

from referee.errors import ConflictError, NotFoundError
from referee.game.rules import HouseRules
from referee.night.club import admission, matches, presets
from referee.night.hands.repeats import lineage
from referee.night.night import Night
from referee.storage.guests import Role
from referee.storage.tables import HOME
from referee.web.camera_view import CameraView, alarm, camera_view
from referee.web.hand_view import HandView, hand_view
from referee.web.match_view import MatchView, SetupView, match_view
from referee.web.privacy import hand_for, match_in_play
from referee.web.quarrel import Quarrel, QuarrelView, asked

STATUS_EVERY_S = 1.0
LOOKING_EVERY_S = 0.2  # while the table waits for a verdict


class Board(BaseModel):
    revision: int = Field(description="Changes whenever anything stored does")
    match: MatchView | None = Field(description="The one at the camera's table")
    hand: HandView | None = Field(description="The one on the table, or else the match's last")
    last_setup: SetupView | None = Field(description="For 'same as last time', with no match")
    usual_group: str | None = Field(description="Of a new match at home, or at an empty table")
    tables: dict[int, MatchView] = Field(description="By number, on a night with several")
    empty_tables: dict[int, SetupView | None] = Field(description="With the last set-up of each")
    camera_table: int | None = Field(description="The numbered table that has the camera")
    presets: dict[str, HouseRules] = Field(description="The usual rules, by name")
    without_camera: list[str] = Field(description="The presets whose cards a camera can't read")
    own_presets: dict[str, HouseRules]
    own_counts: bool = Field(description="Players may enter theirs, on their own phones")
    hide_nertz: bool = Field(description="Pages don't show the Nertz counts during play")
    sound: bool
    # The rest change without a write to the database.
    camera: CameraView | None = None
    alarm: str | None = Field(default=None, description="Why plays are being missed")
    judging: dict[int, float | str] = Field(default={}, description="By hand: a share, or a fault")
    quarrel: QuarrelView | None = Field(default=None, description="Until someone dismisses it")
    deletions: int = Field(default=0, description="Changes whenever the host deletes footage")
    backup_problem: str | None = Field(default=None, description="Why the last backup failed")


def board_for(board: Board, footage_since: float) -> Board:
    """Itself, unless it shows a hand from before then."""
    if board.hand and (hand := hand_for(board.hand, footage_since)) is not board.hand:
        board = board.model_copy(update={"hand": hand})
    if (quarrel := board.quarrel) and quarrel.past_hand:
        past = {"past_hand": hand_for(quarrel.past_hand, footage_since)}
        board = board.model_copy(update={"quarrel": quarrel.model_copy(update=past)})
    return board


class Noticeboard:
    """Builds the board once, however many pages ask."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self._building = threading.RLock()
        self._board: Board | None = None
        self._quarrel: Quarrel | None = None
        self._quarrelled_hand: HandView | None = None
        self._built_at = 0.0
        self._built_for: tuple[object, ...] = ()
        self._text = self._guests_text = ""

    def text(self, role: Role | None) -> str:
        """The board as it was last built."""
        return self._text if role in (Role.HOST, Role.SCOREKEEPER) else self._guests_text

    @property
    def fresh_for_s(self) -> float:
        """0 after a change. The camera's clock and its state move on without one."""
        if self._built_for != self._key():
            return 0
        every_s = LOOKING_EVERY_S if (q := self._quarrel) and q.looking else STATUS_EVERY_S
        return max(0, self._built_at + every_s - time.monotonic())

    def board(self) -> Board:
        with self._building:
            if self._board is None or not self.fresh_for_s:
                key, night, board = self._key(), self._night, self._board
                # Read before the hand is, or a race that was just found could be passed over.
                watched_to = night.watched_to(self._quarrel.hand) if self._quarrel else math.inf
                if board is None or board.revision != night.store.database.changes:
                    board, self._quarrelled_hand = self._stored(), None
                camera = camera_view(night, feed, board.match) if (feed := night.feed) else None
                self._board = board.model_copy(
                    update={
                        "camera": camera,
                        "alarm": alarm(night, camera),
                        "judging": dict(night.rejudging.progress),
                        "quarrel": self._quarrel_view(board, watched_to),
                        "deletions": night.deletions,
                        "backup_problem": night.store.database.backup_problem,
                    }
                )
                guests = board_for(self._board, admission.footage_since(night.store, Role.PLAYER))
                self._text = self._board.model_dump_json()
                self._guests_text = (
                    self._text if guests is self._board else guests.model_dump_json()
                )
                self._built_for, self._built_at = key, time.monotonic()
            return self._board

    def ask(self) -> int:
        """Of several people who press the button, the first counts."""
        with self._building:
            hand, night = self.board().hand, self._night
            if self._quarrel is None:
                live = hand and hand.id == night.hand_on_the_table
                self._put_up(asked(hand, feed.now() if live and (feed := night.feed) else None))
            assert self._quarrel is not None
            return self._quarrel.id

    def show_landing(self, quarrel: int, landing: int) -> None:
        with self._building:
            if not (self._quarrel and self._quarrel.id == quarrel):
                raise ConflictError("that question has been dismissed")
            self._put_up(self._quarrel.showing(landing))

    def dismiss(self, quarrel: int) -> None:
        with self._building:
            if self._quarrel and self._quarrel.id == quarrel:
                self._put_up(None)

    def _put_up(self, quarrel: Quarrel | None) -> None:
        self._quarrel, self._quarrelled_hand, self._built_for = quarrel, None, ()
        self._night.announce()

    def _quarrel_view(self, board: Board, watched_to: float) -> QuarrelView | None:
        if (quarrel := self._quarrel) is None:
            return None
        own = board.hand if board.hand and board.hand.id == quarrel.hand else None
        hand = self._quarrelled_hand = own or self._quarrelled_hand or self._past_hand(quarrel.hand)
        if hand is None:
            self._quarrel = None
            return None
        self._quarrel = quarrel.answered(hand, watched_to)
        return self._quarrel.view(hand, on_the_board=hand is own)

    def _past_hand(self, number: int) -> HandView | None:
        """None once it is deleted, or people have gone on to another match."""
        store = self._night.store
        with store.database.reading():
            try:
                hand, current = store.hands.get(number), store.filmed_match
            except NotFoundError:
                return None
            played = lineage(store, current) if current else ()
            match = next((match for match in played if match.id == hand.match), None)
            return hand_view(store, hand, match) if match else None

    def _key(self) -> tuple[object, ...]:
        night = self._night
        return night.store.database.changes, night.deletions, id(night.feed), id(night.watching)

    def _stored(self) -> Board:
        store = self._night.store
        with store.database.reading():
            revision, match = store.database.changes, store.filmed_match
            places, filmed = store.tables.all(), store.tables.filmed
            hand = store.hands.get(max(match.hands)) if match and match.hands else None
            settings = store.settings
            view = match_in_play(store, match_view(store, match)) if match else None
            lasts = {p.number: matches.last_setup(store, p.number) for p in places if not p.match}
            empty = {n: SetupView(**dict(last)) if last else None for n, last in lasts.items()}
            usual_group = matches.usual_group(store, next(iter(lasts), places[0].number))
            tables = {
                place.number: match_in_play(
                    store, match_view(store, store.matches.get(place.match))
                )
                for place in places
                if place.match and place.number != HOME
            }
        return Board(
            revision=revision,
            match=view,
            hand=hand_view(store, hand, match) if hand and match else None,
            last_setup=empty.pop(HOME, None),
            usual_group=usual_group,
            tables=tables,
            empty_tables=empty,
            camera_table=filmed.number if filmed and filmed.number != HOME else None,
            presets=presets.USUAL,
            without_camera=list(presets.OTHER_CARDS),
            own_presets=settings.presets,
            own_counts=settings.own_counts,
            hide_nertz=settings.hide_nertz,
            sound=settings.sound,
        )
