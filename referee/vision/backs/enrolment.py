"""Where the one back is, in a picture that is said to show one."""

from dataclasses import replace

import cv2
import numpy as np

from referee.errors import BadInputError
from referee.table import geometry
from referee.table.geometry import Image, Points, rectangle
from referee.vision.backs.designs import Back, cropped, cut_back, softened
from referee.vision.cards.any_photo import SMALLEST_CARD_PX, boxes_at_size
from referee.vision.cards.reader import ReadBox, read_boxes
from referee.vision.model_io import Kind

CARD_SHAPES = (1.35, 1.62)  # from poker to bridge, loosely cropped; a 4:3 photo is not one
SCALES = 1.3 ** np.arange(11)  # from a card that fills the picture down
MOST_BOXES = 16
SILHOUETTE_PX = 640
RIM = 0.04  # of the picture, which is taken to show only table
COLOR_BINS = 16
WIDEST_BORDER, EVEN_BORDER = 0.12, 0.025  # of a card's width
SAME_COLOR = 20  # levels


def enrol(deck: str, picture: Image) -> Back:
    """`picture` is one back, either cropped or lying on a table."""
    return cut_back(deck, picture, outline_of_back(picture))


def _likeliest_card(picture: Image) -> ReadBox | None:
    """Even if it looks like no known card."""
    sizes = max(picture.shape[:2]) / 1.1 / SCALES
    boxes = [
        box
        for card_px in sizes[sizes > 0.8 * SMALLEST_CARD_PX]
        for box in boxes_at_size(picture, card_px)
        if box.whole and box.score > 0.25 and geometry.sides(box.corners)[1] > SMALLEST_CARD_PX
    ]
    boxes = sorted(boxes, key=lambda box: -box.score)[:MOST_BOXES]
    readings = read_boxes(picture, [box.corners for box in boxes], thorough=True)
    scores = {
        reading: box.score + 0.5 * (reading.kind == Kind.BACK) + 0.3 * (reading.kind == Kind.FACE)
        for box, reading in zip(boxes, readings, strict=True)
    }

    def support(reading: ReadBox) -> float:
        return sum(s for r, s in scores.items() if _likeness(r.corners, reading.corners) > 0.85)

    likely = [reading for reading in readings if scores[reading] > 0.75]
    if (outline := _silhouette(picture)) is None:
        return max(likely, key=support, default=None)
    # On a white table, the silhouette lacks the card's white border.
    around = [
        reading
        for reading in likely
        if geometry.shared_area(reading.corners, outline) > 0.9 * geometry.area(outline)
        and _likeness(reading.corners, outline) > 0.65
    ]
    alone = replace(read_boxes(picture, [outline])[0], corners=outline)
    return max(around, key=support, default=alone)


def _likeness(one: Points, other: Points) -> float:
    return geometry.shared_area(one, other) / max(geometry.area(one), geometry.area(other))


def _silhouette(picture: Image) -> Points | None:
    """A card-shaped patch of colors that the picture's rim doesn't have."""
    zoom = min(1.0, SILHOUETTE_PX / max(picture.shape))
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    small = cv2.GaussianBlur(geometry.shrunk(picture, (width, height)), (0, 0), 1)
    colors = (small // (256 // COLOR_BINS)).astype(int) @ COLOR_BINS ** np.arange(3)
    rim, depth = np.ones((height, width), bool), max(2, round(RIM * min(width, height)))
    rim[depth:-depth, depth:-depth] = False
    on_rim, within = (
        np.bincount(c, minlength=COLOR_BINS**3) / len(c) for c in (colors[rim], colors.ravel())
    )
    foreign = (on_rim < 0.15 * within)[colors].astype(np.float32)
    patch = (cv2.blur(foreign, (5, 5)) > 0.5).astype(np.uint8)
    contours, _ = cv2.findContours(patch, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    largest = max(contours, key=cv2.contourArea)
    outline = geometry.upright(cv2.boxPoints(cv2.minAreaRect(largest)) / zoom)
    across, along = geometry.sides(outline)
    filled = cv2.contourArea(largest) / zoom**2 > 0.88 * across * along
    shaped = along > SMALLEST_CARD_PX and 1.25 * across < along < 1.7 * across
    on_a_table = across * along < 0.6 * picture[..., 0].size  # or it is a cropped back's panel
    return outline if filled and shaped and on_a_table else None


def outline_of_back(picture: Image) -> Points:
    whole = geometry.upright(rectangle(0, 0, *picture.shape[1::-1]) - 0.5)
    width, length = geometry.sides(whole)
    card_shaped = CARD_SHAPES[0] < length / width < CARD_SHAPES[1]
    if reading := _likeliest_card(picture):
        if reading.confidence > 0.95:
            raise BadInputError(f"shows the face of the {reading.card}, not a back")
        outline = _snapped(picture, reading.corners)
        if not card_shaped or not (
            _is_cropped(picture, reading.corners) or _is_panel(picture, outline)
        ):
            return outline
    if not card_shaped:
        raise BadInputError("shows no back; use one card on a plain table, or crop it to its edges")
    return whole


def _is_cropped(picture: Image, found: Points) -> bool:
    """The printed panel of a cropped back, or half of it, can pass for a card on a table."""
    size = np.array(picture.shape[1::-1])
    share = geometry.area(found) / size.prod()
    rim = found + (found.mean(0) - found) * 0.05
    x, y = ((rim + np.roll(rim, 1, 0)) / 2).clip(0, size - 1).astype(int).T
    has_own_border = picture[y, x].min() > max(150, int(picture[1, size[0] // 2].min()) + 25)
    # A pale frame may also be printed on the back, with the same color on both its sides.
    inside = np.median(cropped(picture, found, 1), (0, 1))
    has_own_border &= np.abs(inside - picture[1, size[0] // 2]).max() > SAME_COLOR
    length = geometry.sides(found)[1] / size.min()
    crosswise = length > 0.75 and (share < 0.5 or length < 1.1)
    return bool(crosswise or share > (0.9 if has_own_border else 0.45) or _blends(picture, found))


def _is_panel(picture: Image, outline: Points) -> bool:
    """A printed border is of one width all round, and a crop that someone made never quite is."""
    size = np.array(picture.shape[1::-1])
    margins = np.minimum(outline + 0.5, size - outline - 0.5) / size.min()
    return bool(margins.max() < WIDEST_BORDER and np.ptp(margins) < EVEN_BORDER)


def _blends(picture: Image, found: Points) -> bool:
    """Whether what lies around the outline is more of the same, and no table."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillConvexPoly(mask, found.round().astype(np.int32), (1,))
    (mean, spread), (around, its_spread) = (
        cv2.meanStdDev(picture, mask=m) for m in (mask, 1 - mask)
    )
    return bool(np.abs(mean - around).max() < spread.mean() < 1.3 * its_spread.mean())


def _snapped(picture: Image, outline: Points) -> Points:
    """The outline moved, by up to 2 mm a side, onto the sharpest edge."""
    reach, size = 6, (200, 280)
    inner = rectangle(2 * reach, 2 * reach, size[0] - 2 * reach, size[1] - 2 * reach)
    matrix = geometry.homography(outline, inner)
    flat = softened(cv2.warpPerspective(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE))
    edges = []
    for axis in (0, 1):
        profile = np.abs(np.gradient(flat, axis=1 - axis).mean(axis)).sum(1)
        for start in inner[(0, 2), axis].astype(int) - reach:
            edges.append(start + profile[start : start + 2 * reach + 1].argmax())
    left, right, top, bottom = edges
    return geometry.project(np.linalg.inv(matrix), rectangle(left, top, right, bottom))
