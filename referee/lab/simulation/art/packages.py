"""Art read from installed Debian packages."""

import gzip
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as PillowImage

from referee.capture.photos import picture_of
from referee.errors import BadInputError
from referee.game.cards import DECK, SUITS
from referee.game.indices import Language
from referee.lab.simulation.art.ink import resized
from referee.lab.simulation.art.library import CARD_ART_PX, Faces, Library
from referee.table.geometry import Image

SHEETS = Path("/usr/share/aisleriot/cards")
BACKGROUNDS = Path("/usr/share/backgrounds/mate")
STAMPS = Path("/usr/share/tuxpaint/stamps")
FONT_FOLDER = Path("/usr/share/fonts")
FONT_PACKAGES = {
    "fonts-dejavu-core": "truetype/dejavu",
    "fonts-liberation": "truetype/liberation",
    "fonts-freefont-ttf": "truetype/freefont",
    "fonts-urw-base35": "opentype/urw-base35",
    "fonts-roboto-slab": "opentype/roboto/slab",
    "fonts-oldstandard": "truetype/fonts-oldstandard",
    "fonts-league-spartan": "opentype/league-spartan",
    "fonts-lato": "truetype/lato",
    "fonts-crosextra-caladea": "truetype/crosextra",
}
# Each with a folder or a program that it installs.
PACKAGES = {
    "gnome-cards-data": SHEETS,
    "librsvg2-bin": Path("rsvg-convert"),
    "mate-backgrounds": BACKGROUNDS,
    "tuxpaint-stamps-default": STAMPS,
    **{name: FONT_FOLDER / folder for name, folder in FONT_PACKAGES.items()},
}
UNFIT_FONTS = ("Italic", "Oblique", "D050", "Symbols", "Z003", "Math", "Hairline", "Thin", "Light")
PIP_FONTS = ("DejaVuSans.ttf", "FreeSerif.ttf", "FreeMono.ttf", "LiberationSans-Regular.ttf")

# The package's other sheets repeat these, or are kept for evaluation: tigullio and rheinland.
TRAINING_SHEETS = (
    *("anglo", "anglo_bitmap", "anglo_modern", "anglo_modern_4_color", "anglo_poker"),
    *("atlasnye", "bellot", "dondorf", "gnomangelo", "neoclassical", "orell", "ornamental"),
    *("paris", "plastic", "simplistic", "tango"),
)
FOREIGN_SHEETS = {
    "ancient_french": Language.FRENCH,
    **dict.fromkeys(("atlasnye_skat", "berlin", "lattmann"), Language.GERMAN),
}
FIGURE_SHEETS = ("guyenne-classic", "swiss-xvii", "tarocco", "slavic_costumes")
CELL_PX = (136, 188)  # a little over CARD_ART_PX, to lose the outline that real cards don't have


def require_packages() -> None:
    missing = [name for name, path in PACKAGES.items() if not (path.is_dir() or shutil.which(path))]
    if missing:
        raise BadInputError(f"art packages are missing; run: apt-get install {' '.join(missing)}")


def installed_library() -> Library:
    fonts = [
        path
        for folder in FONT_PACKAGES.values()
        for path in sorted((FONT_FOLDER / folder).glob("*.[ot]tf"))
        if not any(mark in path.name for mark in UNFIT_FONTS)
    ]
    sheets = [_cells(name) for name in TRAINING_SHEETS]
    photos = [*sorted(BACKGROUNDS.glob("nature/*.jpg")), BACKGROUNDS / "abstract/Elephants.jpg"]
    pictures = [cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_2) for path in photos]
    return Library(
        fonts=tuple(map(str, fonts)),
        pip_fonts=tuple(str(path) for path in fonts if path.name in PIP_FONTS),
        printed_decks=tuple(map(_faces, sheets)),
        foreign_decks=tuple(
            (printed_deck(name), spoken) for name, spoken in FOREIGN_SHEETS.items()
        ),
        figures=tuple(map(printed_deck, FIGURE_SHEETS)),
        backs=tuple(sheet[4][2] for sheet in sheets),
        jokers=tuple(joker for sheet in sheets for joker in sheet[4][:2]),
        pictures=tuple(picture for picture in pictures if picture is not None),
        objects=tuple(_objects()),
    )


def _objects() -> Iterator[Image]:
    for path in sorted(STAMPS.rglob("*.png")):
        with PillowImage.open(path) as stamp:
            if min(stamp.size) > 60:
                stamp.thumbnail((260, 260))
                yield cv2.cvtColor(np.asarray(stamp.convert("RGBA")), cv2.COLOR_RGBA2BGRA)


def printed_deck(name: str) -> Faces:
    if not (SHEETS / f"{name}.svgz").is_file() or not shutil.which("rsvg-convert"):
        raise BadInputError(f"no deck {name!r} in {SHEETS} (needs gnome-cards-data, librsvg2-bin)")
    return _faces(_cells(name))


def _faces(cells: list[list[Image]]) -> Faces:
    return {card: cells[SUITS.index(card.suit)][card.rank - 1] for card in DECK}


def _cells(name: str) -> list[list[Image]]:
    """A sheet is 13 by 5: a row for each suit, then the jokers and the back."""
    width, height = CELL_PX
    png = subprocess.run(
        ["rsvg-convert", "-b", "white", "-w", str(13 * width), "-h", str(5 * height)],
        input=gzip.decompress((SHEETS / f"{name}.svgz").read_bytes()),
        capture_output=True,
        check=True,
    ).stdout
    sheet = picture_of(png)
    return [
        [resized(cell[4:-4, 4:-4], *CARD_ART_PX) for cell in np.hsplit(row, 13)]
        for row in np.vsplit(sheet, 5)
    ]
