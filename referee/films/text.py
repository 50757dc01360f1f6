"""Words in any script as pictures that fit a box."""

import contextlib
import math
import re
import textwrap
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from referee.game.names import INVISIBLE
from referee.table.geometry import Image, shrunk

# Ours has Latin, Greek, Cyrillic, Hebrew, Arabic and the suits. Pillow finds the rest by name.
FONTS = (
    str(Path(__file__).parent / "font" / "DejaVuSans-Bold.ttf"),
    *("msyhbd.ttc", "malgunbd.ttf", "NirmalaB.ttf", "Nirmala.ttc", "LeelaUIb.ttf"),  # Windows
    *("ebrimabd.ttf", "seguiemj.ttf"),
    *("Arial Unicode.ttf", "Apple Color Emoji.ttc"),  # Mac
    *("NotoSansCJK-Bold.ttc", "wqy-microhei.ttc", "FreeSerif.ttf"),  # Linux
)
DRAWN_PX = 96  # and then shrunk. Apple's emoji come in only a few sizes, and this is one
LINE_PX = 120
BASELINE_PX = 94
MOST_LINES = 3
LONGEST_WORD = 16  # letters. Only a longer one is ever broken
NO_SUCH_LETTER = "\uffff"
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]+(?: +[\u0590-\u06ff]+)*")
ARABIC_SHAPES = (*range(0xFB50, 0xFC00), *range(0xFE70, 0xFF00))


@lru_cache(maxsize=256)
def written(text: str, size_px: int, box: tuple[int, int], ink: str, paper: str) -> Image:
    """At `size_px` if that fits the box. Otherwise wrapped and shrunk, but never cut short."""
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))

    def zoom(lines: list[str]) -> float:
        return min(size_px / DRAWN_PX, box[0] / _widest(lines), box[1] / (LINE_PX * len(lines)))

    shortest = max(LONGEST_WORD, len(text) // MOST_LINES)
    lengths = range(max(len(text), shortest), shortest - 1, -1)
    lines = max((textwrap.wrap(text, letters) or [""] for letters in lengths), key=zoom)
    sheet = Pillow.new("RGB", (_widest(lines), LINE_PX * len(lines)), paper)
    pen = ImageDraw.Draw(sheet)
    for row, line in enumerate(lines):
        x, y = (sheet.width - _widest([line])) / 2, row * LINE_PX + BASELINE_PX
        for font, letters in _by_font(line):
            pen.text((x, y), letters, ink, font, "ls", embedded_color=True)
            x += font.getlength(letters)
    width, height = (max(1, int(side * zoom(lines))) for side in sheet.size)
    return shrunk(np.ascontiguousarray(np.asarray(sheet)[..., ::-1]), (width, height))


def as_drawn(line: str) -> str:
    """From left to right. Pillow orders and joins letters only with a library that laptops lack."""
    return RIGHT_TO_LEFT.sub(lambda words: _joined(words[0])[::-1], line)


def _widest(lines: list[str]) -> int:
    widths = (sum(font.getlength(letters) for font, letters in _by_font(line)) for line in lines)
    return max(1, math.ceil(max(widths)))


def _by_font(line: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    return [(font, "".join(letters)) for font, letters in groupby(as_drawn(line), _font_with)]


def _joined(words: str) -> str:
    """An Arabic letter takes its shape from its neighbors."""
    letters, shapes = [c for c in words if not unicodedata.combining(c)], _arabic_shapes()

    def join(one: str, other: str) -> bool:
        return (one, "<initial>") in shapes and (other, "<final>") in shapes

    names = (("<isolated>", "<initial>"), ("<final>", "<medial>"))
    return "".join(
        shapes.get((letter, names[join(before, letter)][join(letter, after)]), letter)
        for before, letter, after in zip(["", *letters], letters, [*letters[1:], ""], strict=False)
    )


@cache
def _arabic_shapes() -> dict[tuple[str, str], str]:
    parts = {chr(code): unicodedata.decomposition(chr(code)).split() for code in ARABIC_SHAPES}
    return {(chr(int(p[1], 16)), p[0]): shape for shape, p in parts.items() if len(p) == 2}


@cache
def _font_with(letter: str) -> ImageFont.FreeTypeFont:
    """If none has it, ours draws a box."""

    def look(font: ImageFont.FreeTypeFont, text: str) -> bytes:
        sheet = Pillow.new("RGB", (LINE_PX, LINE_PX))
        ImageDraw.Draw(sheet).text((LINE_PX / 2, 0), text, "white", font, embedded_color=True)
        return sheet.tobytes()

    for name in FONTS:
        with contextlib.suppress(OSError):
            if look(_font(name), letter) != look(_font(name), NO_SUCH_LETTER):
                return _font(name)
    return _font(FONTS[0])


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, DRAWN_PX, layout_engine=ImageFont.Layout.BASIC)
