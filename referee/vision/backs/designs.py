"""A deck's back, cut from one picture, and which backs will be hard to count."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.table import geometry
from referee.table.geometry import CARD_LENGTH_MM, Image, Points, rectangle
from referee.vision.backs.likeness import looks_of, strips_of

BLUR_MM = 1.0  # so that half a millimetre's misplacement hardly matters
# What even a perfect match leaves: sensor noise, and a share of the light for its unevenness.
NOISE_VARIANCE = 250.0
UNEVEN_LIGHT = 0.01
TINT_WEIGHT = 14
MOST_TINT = 0.25  # another lamp must not make a back a stranger
DARK_LEVEL = 120  # below this, color is mostly noise
BAND_MM = 11  # the depth of a back's rim that is compared with its inside
LEAST_BORDER = 60  # levels, between a back's rim and its inside
TOO_ALIKE = 0.25
CROP_PX_PER_MM = 2  # of a back as it is kept


@dataclass(frozen=True, eq=False)
class Back:
    deck: str
    picture: Image  # upright, a pixel a millimetre, softened
    crop: Image  # upright, at CROP_PX_PER_MM

    @cached_property
    def looks(self) -> Points:
        return looks_of(strips_of(self.crop))


def softened(picture: Image) -> Image:
    return cv2.GaussianBlur(picture.astype(np.float32), (0, 0), BLUR_MM)


def cut_back(deck: str, picture: Image, outline: Points) -> Back:
    return Back(
        deck, softened(cropped(picture, outline, 1)), cropped(picture, outline, CROP_PX_PER_MM)
    )


def from_crop(deck: str, crop: Image) -> Back:
    return cut_back(deck, crop, rectangle(0, 0, *crop.shape[1::-1]) - 0.5)


def cropped(picture: Image, outline: Points, px_per_mm: int) -> Image:
    width, length = geometry.sides(outline)
    width_mm = round(float(np.clip(CARD_LENGTH_MM * width / length, 56, 64)))
    fine = max(px_per_mm, round(length / CARD_LENGTH_MM))
    size = width_mm * fine, round(CARD_LENGTH_MM) * fine
    matrix = geometry.homography(outline, rectangle(0, 0, *size) - 0.5)
    flat = cv2.warpPerspective(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    wanted = width_mm * px_per_mm, round(CARD_LENGTH_MM) * px_per_mm
    return cv2.resize(flat, wanted, interpolation=cv2.INTER_AREA)


def _misfit(
    seen_mean: Image, seen_variance: Image, mean: Image, variance: Image, shared: Image
) -> Image:
    """0 for a perfect match, about 1 for none. Means end in a color axis; all else broadcasts.

    `variance` and `shared` (the covariance) are summed over the colors. The light may be
    brighter or dimmer than when the back was enrolled, and blur may have taken some contrast.
    """
    light = np.minimum(np.maximum((seen_mean * mean).sum(-1) / ((mean**2).sum(-1) + 1), 0.55), 1.7)
    contrast = np.minimum(np.maximum(shared / (variance + 1), 0.6 * light), 1.25 * light)
    pattern = seen_variance - 2 * contrast * shared + contrast**2 * variance
    color = ((seen_mean - light[..., None] * mean) ** 2).sum(-1)
    expected = seen_variance + NOISE_VARIANCE + UNEVEN_LIGHT * (seen_mean**2).sum(-1)
    # A white border swamps the variance, so the mean color is also judged on its own.
    tint = np.minimum(TINT_WEIGHT * color / ((seen_mean**2).sum(-1) + DARK_LEVEL**2), MOST_TINT)
    return np.asarray((pattern + 0.6 * color) / expected + tint + 0.25 * np.log(light) ** 2)


def alike(backs: Sequence[Back]) -> list[tuple[str, str]]:
    """The pairs of decks whose ends, or whose sides, could be taken for each other."""
    return [
        (one.deck, other.deck)
        for one, other in itertools.combinations(backs, 2)
        if _difference(one.picture, other.picture) < TOO_ALIKE
    ]


def _difference(one: Image, other: Image) -> float:
    other = cv2.resize(other, one.shape[1::-1])
    misfits = []
    for turned in (other, other[::-1, ::-1]):
        for strip in (np.s_[1:15, 1:-1], np.s_[1:-1, 1:15]):
            a, b = one[strip].reshape(-1, 3), turned[strip].reshape(-1, 3)
            shared = ((a - a.mean(0)) * (b - b.mean(0))).mean(0).sum()
            misfits.append(_misfit(a.mean(0), a.var(0).sum(), b.mean(0), b.var(0).sum(), shared))
    return float(min(misfits))


def is_seamless(back: Back) -> bool:
    """Where two such cards overlap, only a hairline shadow tells that they are two."""

    def repeats(picture: Image) -> bool:
        band = picture[2 : 2 + BAND_MM]
        unlike = min(((band - picture[d : d + BAND_MM]) ** 2).mean() for d in range(8, 40))
        rim, inner = (picture[rows, 4:-4].mean((0, 1)) for rows in (np.s_[:2], np.s_[5:20]))
        bordered = np.linalg.norm(rim - inner) >= LEAST_BORDER
        return bool(unlike < 0.6 * band.var((0, 1)).mean() + 30 and not bordered)

    return repeats(back.picture) or repeats(np.rot90(back.picture))
