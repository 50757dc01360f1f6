"""A shot's pictures: the camera's frames cut to size, with what happened drawn on them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.capture.frames import Frame, Still, fitted
from referee.errors import NotFoundError
from referee.films import drawing
from referee.films.drawing import CAPTION_PX, CHALK, FELT, GOLD, SEAT_COLORS
from referee.films.moments import Moment
from referee.films.shots import CloseUp, Ending, Shot, Wide
from referee.game.scoring import Score
from referee.table.geometry import Image, Matrix, Points, project, scaling, shrunk
from referee.vision.scene.view import View

NO_FOOTAGE = "there is no footage of that moment"
CLIP_SIZE = (720, 720)  # a square shows large in a chat, however the phone is held
FILM_SIDE_PX = 1280
LEAST_SIZE = (720, 480)  # for the words, if the camera's picture is smaller
CLOSE_UP_MM = 440  # across, if it were square: the pile, and enough of each arm to tell whose it is
RING_MM = 68  # just clear of a card's corners
WRIST_MM = 150  # from the fingertips. A name there hides no card
WIDEST_NAME_PX = 240  # from a clip's edge, it stops short of the ring
FAR_MM = 10_000  # beyond the edge of any picture
PATH_SLACK_S = 0.1  # an arm is still about where it was last seen


@dataclass(frozen=True)
class Stage:
    """`players` are in the order of their colors."""

    view: View
    players: Sequence[str]
    size: tuple[int, int] = CLIP_SIZE

    @classmethod
    def for_the_table(cls, view: View, players: Sequence[str]) -> "Stage":
        width, height = map(max, fitted(view.size, FILM_SIDE_PX), LEAST_SIZE)
        return cls(view, players, (width, height + drawing.scoreboard_px(width, len(players))))

    def cut(self, shot: Shot, frame: Frame) -> Still:
        """The part of the frame that the shot shows, at the size at which it shows it."""
        (left, top, width, height), size = self._framing(shot)
        if (width, height) == self.view.size:
            return Still(frame.t, frame.shrunk(size))
        whole = frame.picture if frame.size == self.view.size else frame.shrunk(self.view.size)
        part = whole[top : top + height, left : left + width]
        if width > size[0]:
            return Still(frame.t, shrunk(part, size))
        return Still(frame.t, cv2.resize(part, size, interpolation=cv2.INTER_CUBIC))

    def pictures(self, shot: Shot, cuts: Iterable[Still]) -> Iterator[Image]:
        """One for each of the shot's times, from its frames as `cut` gives them."""
        (left, top, width, _), size = self._framing(shot)
        zoom = size[0] / width
        room = self.size[0], self.size[1] - self._panel_px(shot)
        x, y = (room[0] - size[0]) / 2 - left * zoom, (room[1] - size[1]) / 2 - top * zoom
        to_film = scaling(zoom, x, y) @ self.view.to_picture
        for t, cut in _nearest(shot.times, cuts):
            picture = drawing.blank(room)
            drawing.paste(picture, cut.picture, room[0] / 2, room[1] / 2)
            if isinstance(shot, CloseUp):
                self._mark_arms(picture, to_film, shot.moment, cut.t, held=t == shot.moment.t)
                panel = self._caption(shot.moment, t)
            elif isinstance(shot, Wide):
                self._mark_plays(picture, to_film, shot, t)
                scores = shot.commentary.scores_at(t)
                panel = drawing.scoreboard(room[0], scores, self._colors(scores))
            else:
                panel = drawing.blank((room[0], self._panel_px(shot)))
            whole = np.vstack([picture, panel])
            if isinstance(shot, Ending):
                final = shot.commentary.final
                drawing.final_scores(whole, final, self._colors(final))
            yield whole

    def _panel_px(self, shot: Shot) -> int:
        if isinstance(shot, CloseUp):
            return CAPTION_PX
        return drawing.scoreboard_px(self.size[0], len(self.players))

    def _framing(self, shot: Shot) -> tuple[tuple[int, int, int, int], tuple[int, int]]:
        """The left, top, width and height of what it shows, and the size of that in the film."""
        room = np.array([self.size[0], self.size[1] - self._panel_px(shot)])
        corner, extent = np.zeros(2), np.array(self.view.size)
        if isinstance(shot, CloseUp) and (place := shot.moment.place):
            across = CLOSE_UP_MM * self.view.px_per_mm(place) / math.sqrt(room.prod())
            wanted = (room * across).round().clip(2, extent)
            corner = (project(self.view.to_picture, place) - wanted / 2).clip(0, extent - wanted)
            extent = wanted
        left, top, width, height = map(int, (*corner, *extent))
        size = (extent * (room / extent).min()).round().clip(1, room)
        return (left, top, width, height), (int(size[0]), int(size[1]))

    def _caption(self, moment: Moment, t: float) -> Image:
        if t < moment.t:
            return drawing.caption(self.size[0], moment.question, "In slow motion", CHALK)
        return drawing.caption(self.size[0], moment.verdict, moment.detail, GOLD)

    def _mark_arms(
        self, picture: Image, to_film: Matrix, moment: Moment, t: float, held: bool
    ) -> None:
        """A player whose arm is not known is named at the edge, in the direction of their seat."""
        place = self._place(moment)
        pile, px_per_mm = _spot(to_film, place)
        if moment.place:
            drawing.ring(picture, pile, RING_MM * px_per_mm, CHALK, 6 if held else 2)
        paths = {arm.player: np.array(arm.path) for arm in moment.arms if arm.path}
        tags = []
        for seat in (seat for seat in self.view.table.seats if seat.name in moment.players):
            color, path = self._color(seat.name), paths.get(seat.name)
            tip, back_mm = place, FAR_MM
            if path is not None and path[0, 0] - PATH_SLACK_S <= t <= path[-1, 0] + PATH_SLACK_S:
                tip = np.array([np.interp(t, path[:, 0], axis) for axis in path.T[1:]])
                back_mm = WRIST_MM
                drawing.ring(picture, project(to_film, tip), 6, color)
            start, home = project(to_film, [tip, seat.area.mean(0)])
            wrist = start + (home - start) / max(math.dist(home, start), 1) * back_mm * px_per_mm
            name = drawing.tag(seat.name, color, 30, WIDEST_NAME_PX)
            tags.append((name, _last_inside(picture, pile, wrist)))
        drawing.pin(picture, tags)

    def _mark_plays(self, picture: Image, to_film: Matrix, shot: Wide, t: float) -> None:
        told, width = shot.commentary, picture.shape[1]
        tags = []
        if headline := shot.headline or told.headline_at(t):
            tags.append((drawing.tag(headline, FELT, 36, width, GOLD), np.array([width / 2, 0])))
        disputes = told.disputes_at(t)
        marks = [(dispute, dispute.verdict, CHALK, 28) for dispute in disputes]
        for play in told.plays_at(t):
            if play.card and all(play.card != dispute.card for dispute in disputes):
                color = self._color(play.players[0]) if play.players else CHALK
                marks.append((play, " ".join([*play.players[:1], play.card.spoken]), color, 20))
        for moment, words, color, size_px in marks:
            pile, px_per_mm = _spot(to_film, self._place(moment))
            if moment.place:
                drawing.ring(picture, pile, RING_MM * px_per_mm, color)
            tag = drawing.tag(words, color, size_px, width // 3)
            tags.append((tag, pile - (0, RING_MM * px_per_mm + len(tag) / 2)))
        drawing.pin(picture, tags)

    def _place(self, moment: Moment) -> Points:
        return np.array(moment.place or self.view.table.center.mean(0))

    def _color(self, player: str) -> str:
        return dict(zip(self.players, SEAT_COLORS, strict=False)).get(player, CHALK)

    def _colors(self, scores: Iterable[Score]) -> tuple[str, ...]:
        return tuple(self._color(score.count.player) for score in scores)


def _nearest(times: Iterable[float], cuts: Iterable[Still]) -> Iterator[tuple[float, Still]]:
    coming = iter(cuts)
    if (shown := next(coming, None)) is None:
        raise NotFoundError(NO_FOOTAGE)
    following = next(coming, None)
    for t in times:
        while following and following.t - t <= t - shown.t:
            shown, following = following, next(coming, None)
        yield t, shown


def _spot(to_film: Matrix, place: Points) -> tuple[Points, float]:
    """Where it is in the film, and the pixels to a millimetre there."""
    here, beside = project(to_film, [place, np.add(place, (1, 0))])
    return here, math.dist(here, beside)


def _last_inside(picture: Image, start: Points, end: Points) -> Points:
    """The point nearest to `end`, on the line to it, that is still in the picture."""
    way = end - start
    edge = np.where(way > 0, picture.shape[1::-1], 0) - start
    share = np.divide(edge, way, out=np.ones(2), where=way != 0).clip(0, 1).min()
    return np.asarray(start + share * way)
