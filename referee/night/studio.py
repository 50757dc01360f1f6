"""Films made in the background, in the time that the referee can spare."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import av

from referee.errors import BadInputError, NotFoundError
from referee.films.encoding import encode
from referee.game.events import Call
from referee.night.hands import footage
from referee.night.hands.scripts import Script
from referee.night.night import Night
from referee.storage.deleting import is_kept
from referee.table.geometry import Image

# Rests after each frame, which takes about 10 ms to make.
LATE_REST_S = 0.25  # while the referee is late
IN_PLAY_REST_S = 0.1  # while cards are played, since the referee misses some before it is late
MOST_FILMS = 50  # remembered. Their files go sooner, with the other clips
DELETED = "footage was deleted while the video was being made"
GONE = "that video is no longer kept"


@dataclass
class Film:
    id: str
    hand: int
    name: str
    path: Path
    progress: float = 0.0
    done: bool = False
    failure: str | None = None

    @property
    def problem(self) -> str | None:
        return GONE if self.done and not is_kept(self.path) else self.failure

    @property
    def ticket(self) -> Path:
        """It goes when footage is deleted, even on Windows, which keeps files that are open."""
        return self.path.with_suffix(".ticket")


class Studio:
    def __init__(self, night: Night) -> None:
        self._night = night
        self._films: dict[str, Film] = {}
        self._lock = threading.Lock()
        # A clip that settles a quarrel must not wait for a whole hand.
        self._short, self._long = ThreadPoolExecutor(1, "clips"), ThreadPoolExecutor(1, "films")

    def order(self, script: Script) -> Film:
        """One that is made already, or is being made, is not made again."""
        name, recordings = script.id, self._night.store.recordings
        with self._lock:
            film = self._films.pop(name, None)
            if film is None or film.problem:
                hand = script.hand.id
                film = Film(name, hand, script.name, recordings.clip(hand, name))
                film.ticket.touch()
                (self._short if script.is_clip else self._long).submit(self._make, script, film)
            self._films = dict([*self._films.items(), (name, film)][-MOST_FILMS:])
        return film

    def film(self, name: str) -> Film:
        with self._lock:
            if name not in self._films:
                raise NotFoundError(GONE)
            return self._films[name]

    def _make(self, script: Script, film: Film) -> None:
        count, failure = sum(len(shot.times) for shot in script.shots), None

        def pictures() -> Iterator[Image]:
            for index, picture in enumerate(self._pictures(script, film)):
                film.progress = max(film.progress, index / count)
                yield picture

        try:
            encode(pictures, count, script.stage.size, script.most_bytes, film.path)
        except BadInputError as error:
            failure = str(error)
        except (OSError, av.FFmpegError) as error:
            failure = f"the video could not be saved: {error.strerror or error}"
        except Exception as error:  # the page must say so, rather than seem to hang
            logging.getLogger(__name__).exception("a film was not made")
            failure = f"the video could not be made: {error}"
        if not film.ticket.exists():
            failure = DELETED
            footage.discard(film.path)
        footage.discard(film.ticket)
        film.progress, film.done, film.failure = 1.0, not failure, failure

    def _pictures(self, script: Script, film: Film) -> Iterator[Image]:
        stage = script.stage
        for shot in script.shots:
            self._await_turn(script, film)
            if not (times := shot.times):
                continue
            frames = footage.frames(self._night.store, script.hand.id, times[0], times[-1])
            with closing(frames):
                for picture in stage.pictures(shot, (stage.cut(shot, frame) for frame in frames)):
                    yield picture
                    self._await_turn(script, film)

    def _await_turn(self, script: Script, film: Film) -> None:
        if self._night.closed.wait(self._rest_s(script)):
            raise BadInputError("the referee was stopped")
        if not film.ticket.exists():
            raise NotFoundError(DELETED)

    def _rest_s(self, script: Script) -> float:
        feed, watching = self._night.feed, self._night.watching
        if not (feed and feed.live and watching and watching.running):
            return 0
        if watching.late:
            return LATE_REST_S
        logbook, progress = watching.logbook, watching.logbook.progress
        called = logbook.stopped_at is not None or (progress and progress.hand.events(Call))
        return IN_PLAY_REST_S if logbook.current and not (called or script.is_clip) else 0
