"""Whether the picture is good enough to referee by, in plain words."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.pipeline.setup import Sample, back_warnings, dealt_seats
from referee.table.faults import zone_faults
from referee.table.geometry import CARD_LENGTH_MM, Image, Points, project
from referee.table.table_file import TableFile
from referee.vision.backs.designs import Back
from referee.vision.scene.flicker import flicker_depth
from referee.vision.scene.picture_rate import LEAST_RATE
from referee.vision.scene.view import View

LEAST_FILMED_CARD_PX = 70
LEAST_PAPER_LEVEL = 90  # of 255, for the white of a card
BURNT_LEVEL = 253
MOST_GLARE = 0.03  # of the center
MOST_FLICKER = 0.06  # of the brightness; less is lost in the noise


def check_picture(
    frame: Frame,
    rate: float | None,
    table: TableFile,
    backs: Sequence[Back],
    glimpse: Iterable[Frame] = (),
) -> list[str]:
    """An empty list means that all is well. `glimpse` is a second or so of video."""
    sample, picture = Sample.of(frame), frame.picture
    view = View.fitted(table, frame.size, sample.outlines)
    faults = zone_faults(view.table, [project(view.to_table, f.mean(0)) for f in sample.faces])
    card_px = CARD_LENGTH_MM * min(view.px_per_mm(s.nertz.mean(0)) for s in view.table.seats)
    if card_px < LEAST_FILMED_CARD_PX:
        faults.append(
            f"The cards are too small: {card_px:.0f} pixels long, and {LEAST_FILMED_CARD_PX} are "
            "needed. Lower the camera, or sit closer together."
        )
    cards = _mask(picture, sample.faces)
    paper = picture[cards] if sample.faces else picture.reshape(-1, 3)[::50]
    if np.percentile(paper.max(1), 90 if sample.faces else 99.5) < LEAST_PAPER_LEVEL:
        faults.append("The picture is dark. Switch on another lamp.")
    bare = picture[_mask(picture, [project(view.to_picture, view.table.center)]) & ~cards]
    if len(bare) and (bare.min(1) >= BURNT_LEVEL).mean() > MOST_GLARE:
        faults.append("The center glares. Move the lamp to one side, or lay a cloth.")
    if flicker_depth(glimpse) > MOST_FLICKER:
        faults.append(
            "A lamp flickers. The referee evens that out, but sees best in steady light: turn a "
            "dimmer fully up, use another lamp, or set the camera's anti-flicker to your mains."
        )
    if rate and rate < LEAST_RATE:
        faults.append(
            f"The camera is slow: {rate:.0f} frames a second. Races need about 30. "
            "More light often helps."
        )
    if undealt := [name for name in table.players if name not in dealt_seats(view, sample.faces)]:
        faults.append(
            f"No single face-up card shows in the Nertz zone of {', '.join(undealt)}. "
            "Deal, and choose Find the layouts."
        )
    return faults + [f"{warning}." for warning in back_warnings(list(backs))]


def _mask(picture: Image, polygons: Sequence[Points]) -> Image:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [polygon.round().astype(np.int32)], (1,))
    return mask.view(bool)
