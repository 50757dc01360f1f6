"""The marks, name tags and panels that are drawn on a film, in the dashboard's colors."""

import math
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from PIL import ImageColor

from referee.films.text import written
from referee.game.scoring import Score
from referee.table.geometry import Image, Points

FELT, CHALK, FAINT, GOLD, INK = "#10201a", "#f3f1e7", "#a9bdb3", "#f2c14e", "#17191c"
SEAT_COLORS = (GOLD, "#6ec6ff", "#ff9ec7", "#a5e06b", "#ffa45c", "#c5a8ff", "#5fe0cf", CHALK)
GAP_PX = 8
CAPTION_PX = 120
SCORE_PX = (300, 76)  # the least room for one player's score, with a long name


def blank(size: tuple[int, int], color: str = FELT) -> Image:
    sheet = np.empty((size[1], size[0], 3), np.uint8)
    return cv2.rectangle(sheet, (0, 0), size, _bgr(color), cv2.FILLED)


def paste(picture: Image, piece: Image, x: float, y: float) -> None:
    """With its middle there, or as near as keeps it whole."""
    left, top = _corner(picture, piece, x, y)
    picture[top : top + piece.shape[0], left : left + piece.shape[1]] = piece


def ring(picture: Image, middle: Points, radius: float, color: str, thickness: int = 3) -> None:
    x, y = (round(value) for value in middle.clip(-1e5, 1e5))
    for ink, width in ((INK, thickness + 2), (color, thickness)):  # to show on any tablecloth
        cv2.circle(picture, (x, y), round(min(radius, 1e4)), _bgr(ink), width, cv2.LINE_AA)


@lru_cache(maxsize=64)
def tag(text: str, color: str, size_px: int, widest_px: int, ink: str = INK) -> Image:
    words = written(text, size_px, (widest_px - 2 * GAP_PX, 3 * size_px), ink, color)
    sheet = blank((words.shape[1] + 2 * GAP_PX, words.shape[0] + GAP_PX), color)
    paste(sheet, words, sheet.shape[1] / 2, sheet.shape[0] / 2)
    return sheet


def pin(picture: Image, tags: Sequence[tuple[Image, Points]]) -> None:
    """Each with its middle at its point, or just above or below those that it would cover."""
    taken: list[tuple[int, int, int, int]] = []
    for piece, (x, y) in tags:
        height, width = piece.shape[:2]
        left, wanted = _corner(picture, piece, x, y)
        beside = [(up, down) for a, up, b, down in taken if a < left + width and left < b]
        tops = [wanted, *(top for up, down in beside for top in (up - height - 2, down + 2))]
        free = [
            top
            for top in tops
            if 0 <= top <= len(picture) - height
            and all(top + height <= up or down <= top for up, down in beside)
        ]
        top = free[np.abs(np.subtract(free, wanted)).argmin()] if free else wanted
        picture[top : top + height, left : left + width] = piece
        taken.append((left, top, left + width, top + height))


@lru_cache(maxsize=4)
def caption(width: int, headline: str, detail: str, ink: str) -> Image:
    sheet, room = blank((width, CAPTION_PX)), width - 4 * GAP_PX
    paste(sheet, written(headline, 46, (room, 72), ink, FELT), width / 2, 44 if detail else 60)
    if detail:
        paste(sheet, written(detail, 24, (room, 30), FAINT, FELT), width / 2, 96)
    return sheet


def scoreboard_px(width: int, players: int) -> int:
    return math.ceil(players / (width // SCORE_PX[0])) * SCORE_PX[1]


@lru_cache(maxsize=2)
def scoreboard(width: int, scores: tuple[Score, ...], colors: tuple[str, ...]) -> Image:
    sheet = blank((width, scoreboard_px(width, len(scores))))
    columns = math.ceil(len(scores) / (len(sheet) // SCORE_PX[1]))
    for index, (score, color) in enumerate(zip(scores, colors, strict=True)):
        row, column = divmod(index, columns)
        piece = _score(score, color, (min(width // columns, 400), SCORE_PX[1]))
        paste(sheet, piece, (column + 0.5) * width / columns, (row + 0.5) * SCORE_PX[1])
    return sheet


def final_scores(picture: Image, scores: Sequence[Score], colors: Sequence[str]) -> None:
    """The best first, over the dimmed picture."""
    picture //= 3
    height, width = picture.shape[:2]
    row_px = min(100, height // (len(scores) + 1))
    size, top = (min(width - 2 * GAP_PX, 640), row_px), (height - row_px * len(scores)) / 2
    paste(picture, tag("This hand's scores", FELT, row_px // 3, width, CHALK), width / 2, top)
    ranked = sorted(zip(scores, colors, strict=True), key=lambda pair: -pair[0].points)
    for row, (score, color) in enumerate(ranked, 1):
        paste(picture, _score(score, color, size), width / 2, top + row * row_px)


def _score(score: Score, color: str, size: tuple[int, int]) -> Image:
    sheet, (width, height), count = blank(size), size, score.count
    points_px = round(1.2 * height)
    room, split = width - points_px - 3 * GAP_PX, round(0.62 * height)
    points = str(score.points).replace("-", "\N{MINUS SIGN}")
    detail = f"{count.center} played, {count.nertz_left} left" + ", unsure" * (not score.sure)
    figure = written(points, height // 2, (points_px - GAP_PX, height), color, FELT)
    paste(sheet, figure, points_px / 2 + GAP_PX, height / 2)
    for piece, y in (
        (
            written(count.player, round(0.36 * height), (room, split - 2), color, FELT),
            split / 2 + 2,
        ),
        (written(detail, height // 4, (room, height // 3), FAINT, FELT), split + height / 7),
    ):
        paste(sheet, piece, points_px + 2 * GAP_PX + piece.shape[1] / 2, y)
    return sheet


def _corner(picture: Image, piece: Image, x: float, y: float) -> tuple[int, int]:
    height, width = piece.shape[:2]
    left = min(max(x - width / 2, 0), picture.shape[1] - width)
    return round(left), round(min(max(y - height / 2, 0), len(picture) - height))


def _bgr(color: str) -> tuple[int, ...]:
    return ImageColor.getrgb(color)[::-1]
